package dev.abreast.internal.maven;

import dev.abreast.internal.check.Suite;
import dev.abreast.internal.model.Subject;
import dev.abreast.internal.model.Words;
import dev.abreast.internal.report.CaseList;
import dev.abreast.internal.settings.Source;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.maven.plugins.annotations.Mojo;

/** Lists the cases, and estimates how long a check of them takes. */
@Mojo(name = "list", aggregator = true, threadSafe = true)
public final class ListMojo extends PerfMojo {
  @Override
  void perform(Source source, Console console) throws IOException {
    withProject(
        source,
        console,
        null,
        project -> {
          Suite suite = project.list().ownCases();
          suite.scout();
          Map<Subject, Duration> forecast = suite.forecast();
          console.lines(List.of(""));
          console.lines(CaseList.lines(forecast));
          console.lines(
              List.of(
                  "",
                  Words.count(forecast.size(), "case")
                      + ". A check that measures them all takes about "
                      + Words.duration(suite.estimate())
                      + "."));
          if (suite.estimate().compareTo(project.settings().maxTime()) > 0) {
            console.warning(
                "That is more than perf.maxTime, "
                    + Words.duration(project.settings().maxTime())
                    + ". Narrow the suite with perf.include, perf.exclude, perf.params or perf.mode, or share it among more jobs with perf.shard.");
          }
          return suite;
        });
  }
}
