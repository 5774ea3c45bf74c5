package dev.abreast.internal.maven;

import dev.abreast.internal.machine.Machine;
import dev.abreast.internal.maven.build.Typed;
import dev.abreast.internal.model.Outcome;
import dev.abreast.internal.model.Result;
import dev.abreast.internal.report.ResultJson;
import dev.abreast.internal.report.RowTable;
import dev.abreast.internal.report.Summary;
import dev.abreast.internal.report.SweepTables;
import dev.abreast.internal.settings.Source;
import dev.abreast.internal.settings.Values;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.apache.maven.plugin.MojoFailureException;

/**
 * A goal that measures: it writes {@code result.json}, prints the tables, and fails the build if it
 * must.
 */
abstract class MeasuringMojo extends PerfMojo {
  private enum FailOn {
    REGRESSION,
    INCONCLUSIVE,
    NEVER
  }

  /** The goal that measures some rows again. */
  abstract String goalToRepeat();

  abstract Result measure(Source source, Console console, Consumer<Result> soFar)
      throws IOException;

  @Override
  final void perform(Source source, Console console) throws IOException, MojoFailureException {
    removeEarlierResult();
    ResultJson json = resultJson();
    AtomicBoolean started = new AtomicBoolean();
    Result result;
    FailOn failOn;
    try {
      failOn =
          source.read(
              "failOn", (name, text) -> Values.choice(name, text, FailOn.class), FailOn.REGRESSION);
      result =
          measure(
              source,
              console,
              soFar -> {
                json.write(soFar, console.warnings());
                started.set(true);
              });
    } catch (IOException | RuntimeException e) {
      // The cases that were finished stay, in a result that is not complete and so has not passed.
      if (!started.get()) {
        json.writeError(String.valueOf(e.getMessage()));
      }
      throw e;
    }
    json.write(result, console.warnings());
    console.lines(List.of(""));
    console.lines(RowTable.lines(result.rows()));
    console.lines(SweepTables.lines(result.evidence(), Machine.cores()));
    console.lines(List.of(""));
    conclude(
        result.outcome(), Summary.of(result, new Typed(session).command(goalToRepeat())), failOn);
  }

  void removeEarlierResult() throws IOException {
    Files.deleteIfExists(resultJson().file());
  }

  private ResultJson resultJson() {
    return new ResultJson(Scratch.outputOf(directory()).resolve("result.json"));
  }

  private void conclude(Outcome outcome, String summary, FailOn failOn)
      throws MojoFailureException {
    if (outcome == Outcome.PASSED) {
      getLog().info(summary);
    } else if (failOn == FailOn.INCONCLUSIVE
        || (failOn == FailOn.REGRESSION && outcome == Outcome.FAILED)) {
      // Maven adds words of its own to the last line, which must not be the command to paste.
      throw new MojoFailureException(summary + "\nAll figures are in " + resultJson().file());
    } else {
      summary.lines().forEach(getLog()::warn);
      if (outcome == Outcome.FAILED) {
        getLog().warn("The build goes on, because perf.failOn is never.");
      }
    }
  }
}
