package dev.abreast.internal.maven;

import dev.abreast.internal.history.HistoryQuery;
import dev.abreast.internal.model.History;
import dev.abreast.internal.report.HistoryTable;
import dev.abreast.internal.report.Sparkline;
import dev.abreast.internal.settings.Selection;
import dev.abreast.internal.settings.Source;
import dev.abreast.internal.store.Records;
import java.nio.charset.Charset;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** Shows each case across the recorded commits, and names the commits where it stepped. */
@Mojo(name = "history", aggregator = true, threadSafe = true)
public final class HistoryMojo extends PerfMojo {
  /** The oldest commit to show: {@code <from>v1.2</from>}. Default: the first with a record. */
  @Parameter(property = "perf.from")
  @Nullable String from;

  /** The newest commit to show. Default: HEAD. */
  @Parameter(property = "perf.to")
  @Nullable String to;

  @Override
  void own(Texts texts) {
    texts.with("from", from).with("to", to);
  }

  @Override
  void perform(Source source, Console console) {
    Selection selection = settings(source).selection();
    History history =
        new HistoryQuery(source.text("from"), source.text("to"), selection::selects)
            .answer(Records.of(directory(), console));
    if (history.timelines().isEmpty()) {
      console.warning(HistoryQuery.NOTHING_RECORDED);
    } else {
      Charset output =
          Charset.forName(System.getProperty("stdout.encoding", Charset.defaultCharset().name()));
      console.lines(new HistoryTable(history).lines(Sparkline.in(output)));
    }
  }
}
