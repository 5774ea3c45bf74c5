package dev.abreast.internal.maven;

import static java.util.Objects.requireNonNull;

import dev.abreast.internal.explain.Suspects;
import dev.abreast.internal.maven.build.Typed;
import dev.abreast.internal.model.Outcome;
import dev.abreast.internal.model.Result;
import dev.abreast.internal.output.Output;
import dev.abreast.internal.report.Account;
import dev.abreast.internal.report.RowTable;
import dev.abreast.internal.report.Summary;
import dev.abreast.internal.report.SweepTables;
import dev.abreast.internal.settings.Names;
import dev.abreast.internal.settings.Source;
import dev.abreast.internal.settings.Values;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.apache.maven.plugin.MojoFailureException;

/**
 * A goal that measures or compares: it replaces the last run's results and reports with its own,
 * prints the tables, and fails the build if it must.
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

  /** Reads what the goal needs of the last run's files, before they are removed. */
  void readInputs(Source source, Console console) throws IOException {}

  /** Whether the files that shards left must stay, since this goal makes none in their place. */
  boolean keepsShards() {
    return !gates();
  }

  /** What to print before the closing words. */
  List<String> tables(Result result) {
    List<String> lines = new ArrayList<>(RowTable.lines(result.rows()));
    lines.addAll(SweepTables.lines(result.evidence(), SweepTables.cores(result)));
    return lines;
  }

  /** The closing words. Their first line is the reports' headline. */
  String summary(Result result) {
    return Summary.of(result, new Typed(session).command(goalToRepeat()));
  }

  /** Whether the outcome can fail the build. If not, the last check's files are kept. */
  boolean gates() {
    return true;
  }

  /** Whether a setting comes from the command line, and not from the POM. */
  final boolean isTyped(String name) {
    return session.getUserProperties().containsKey(Names.PREFIX + name);
  }

  /** What it spares is known only once the inputs have been read. */
  Output output() {
    Output output = new Output(Scratch.outputOf(directory()));
    return gates() ? output : output.forDiagnosis();
  }

  @Override
  final void perform(Source source, Console console) throws IOException, MojoFailureException {
    AtomicReference<Result> latest = new AtomicReference<>(Result.NOTHING);
    Result result;
    String summary;
    FailOn failOn;
    try {
      try {
        readInputs(source, console);
      } finally {
        removeEarlierResult();
      }
      failOn =
          source.read(
              "failOn", (name, text) -> Values.choice(name, text, FailOn.class), FailOn.REGRESSION);
      result =
          measure(
              source,
              console,
              soFar -> {
                output().writeSoFar(soFar, console.warnings());
                latest.set(soFar);
              });
      summary = summary(result);
    } catch (IOException | RuntimeException e) {
      // The cases that were finished stay, in a result that is not complete and so has not passed.
      Account stopped =
          new Account(
              requireNonNull(latest.get()),
              console.warnings(),
              String.valueOf(e.getMessage()),
              true);
      try {
        output().writeResult(stopped);
        new Reports(output(), directory(), console).write(stopped);
      } catch (IOException | UncheckedIOException also) {
        e.addSuppressed(also);
      }
      throw e;
    }
    Account account = new Account(result, console.warnings(), summary, false);
    output().writeResult(account);
    Suspects.remember(
        result, () -> new Typed(session).command(goalToRepeat()), output().directory());
    console.lines(List.of(""));
    console.lines(tables(result));
    console.lines(List.of(""));
    new Reports(output(), directory(), console).write(account);
    conclude(result.outcome(), summary, failOn);
  }

  final void removeEarlierResult() throws IOException {
    output().clear();
    if (!keepsShards()) {
      output().clearShards();
    }
  }

  private void conclude(Outcome outcome, String summary, FailOn failOn)
      throws MojoFailureException {
    if (outcome == Outcome.PASSED || !gates()) {
      summary.lines().forEach(getLog()::info);
    } else if (failOn == FailOn.INCONCLUSIVE
        || (failOn == FailOn.REGRESSION && outcome == Outcome.FAILED)) {
      // Maven adds words of its own to the last line, which must not be the command to paste.
      throw new MojoFailureException(summary + "\nAll figures are in " + output().resultJson());
    } else {
      summary.lines().forEach(getLog()::warn);
      if (outcome == Outcome.FAILED) {
        getLog().warn("The build goes on, because perf.failOn is never.");
      }
    }
  }
}
