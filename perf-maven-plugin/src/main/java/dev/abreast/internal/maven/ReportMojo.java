package dev.abreast.internal.maven;

import dev.abreast.internal.model.Problem;
import dev.abreast.internal.output.Output;
import dev.abreast.internal.report.Account;
import dev.abreast.internal.report.Text;
import dev.abreast.internal.settings.Source;
import java.io.IOException;
import java.util.List;
import org.apache.maven.plugins.annotations.Mojo;

/**
 * Writes the reports again, from the last result and the history as it is now. Measures nothing.
 */
@Mojo(name = "report", aggregator = true, requiresProject = false, threadSafe = true)
public final class ReportMojo extends PerfMojo {
  @Override
  void perform(Source source, Console console) throws IOException {
    Output output = new Output(Scratch.outputOf(directory()));
    Account account =
        output
            .lastAccount()
            .orElseThrow(
                () ->
                    new Problem(
                        "There is no result to report in "
                            + output.directory()
                            + ": no goal has measured here, or the last one ended before it had a result. Run mvn perf:check or mvn perf:run first."));
    console.lines(List.of(Text.plain(account.headline())));
    new Reports(output, directory(), console).write(account);
  }
}
