package dev.abreast.internal.check;

import static java.util.stream.Collectors.joining;

import dev.abreast.internal.machine.Machine;
import dev.abreast.internal.measure.Forecast;
import dev.abreast.internal.model.Baseline;
import dev.abreast.internal.model.Build;
import dev.abreast.internal.model.Candidate;
import dev.abreast.internal.model.Evidence.Status;
import dev.abreast.internal.model.Jvm;
import dev.abreast.internal.model.Listener;
import dev.abreast.internal.model.Problem;
import dev.abreast.internal.model.Result;
import dev.abreast.internal.model.Subject;
import dev.abreast.internal.model.Words;
import dev.abreast.internal.settings.Settings;
import dev.abreast.internal.stats.Looks;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The candidate's cases, and what can be done with them once the sides are built. It knows nothing
 * of git.
 */
public final class Suite {
  private final Side candidate;
  private final Settings settings;
  private final Path scratch;
  private final Paces paces;
  private final Listener listener;
  private final List<Subject> subjects;

  /**
   * Finds the cases.
   *
   * @param memory a file in which to remember how long cases take
   * @param advice what to tell a user who has no benchmarks
   */
  public Suite(
      Build build,
      Settings settings,
      Path scratch,
      @Nullable Path memory,
      Supplier<String> advice,
      Listener listener)
      throws IOException {
    this.candidate = new Side(build, settings.candidateJvm(), scratch);
    this.settings = settings;
    this.scratch = scratch;
    this.paces = new Paces(memory);
    this.listener = listener;
    listener.progress("Finding the benchmarks");
    if (candidate.benchmarks().isEmpty()) {
      throw new Problem("No benchmarks were found. " + advice.get());
    }
    settings.selection().verify(candidate.benchmarks()).forEach(listener::warning);
    this.subjects =
        build.modules().stream()
            .flatMap(module -> candidate.subjects(module, settings.selection()).stream())
            .toList();
    listener.fact(
        "JVM",
        describe(candidate, settings.candidateJvm())
            + " on "
            + Words.count(Machine.cores(), "core"));
  }

  /** The cases, each with the time that a check would usually spend on it. */
  public Map<Subject, Duration> forecast() {
    Map<Subject, Duration> times = new LinkedHashMap<>();
    subjects.forEach(
        subject ->
            times.put(
                subject,
                subject.benchmark().invalid() == null
                    ? paces.fork(subject).multipliedBy(2L * Forecast.TYPICAL_PAIRS)
                    : Duration.ZERO));
    return times;
  }

  /** The time of a check that measures every case. */
  public Duration estimate() {
    Duration usual = forecast().values().stream().reduce(Duration.ZERO, Duration::plus);
    return Progress.estimate(
        usual.multipliedBy(Looks.FIRST).dividedBy(Forecast.TYPICAL_PAIRS),
        usual,
        settings.budgetFor(subjects.size()));
  }

  /** Measures the candidate alone. */
  public Result run(@Nullable Candidate tree, Consumer<Result> soFar) throws IOException {
    return carryOut(
        Agenda.alone(subjects, candidate, Status.ALONE, settings),
        null,
        new Measurement.Heading(false, null, tree, Map.of()),
        soFar);
  }

  /** Compares the candidate with another build that has the same files around it. */
  public Result compare(Build baseline, Consumer<Result> soFar) throws IOException {
    return against(baseline, true).compare(null, null, soFar);
  }

  Result firstCommit(Candidate tree, Consumer<Result> soFar) throws IOException {
    return carryOut(
        Agenda.alone(subjects, candidate, Status.NEW, settings),
        null,
        new Measurement.Heading(false, null, tree, Map.of()),
        soFar);
  }

  Result unchanged(Baseline baseline, Candidate tree, Consumer<Result> soFar) throws IOException {
    return carryOut(
        Agenda.allUnchanged(subjects, candidate, settings),
        null,
        new Measurement.Heading(true, baseline, tree, Map.of()),
        soFar);
  }

  Match against(Build baseline, boolean sameFiles) {
    return new Match(new Side(baseline, settings.baselineJvm(), scratch), sameFiles);
  }

  /** The suite beside one baseline. */
  final class Match {
    private final Side side;
    private final Pairing pairing;

    private Match(Side side, boolean sameFiles) {
      this.side = side;
      this.pairing = new Pairing(side, candidate, settings, sameFiles && settings.sameJvm());
    }

    boolean identical() {
      return pairing.identical();
    }

    Result compare(@Nullable Baseline baseline, @Nullable Candidate tree, Consumer<Result> soFar)
        throws IOException {
      listener.progress("Finding the baseline's benchmarks");
      return carryOut(
          pairing.agenda(subjects),
          side,
          new Measurement.Heading(true, baseline, tree, Map.of()),
          soFar);
    }
  }

  private Result carryOut(
      Agenda agenda, @Nullable Side baseline, Measurement.Heading heading, Consumer<Result> soFar)
      throws IOException {
    Map<String, String> jvms = new LinkedHashMap<>();
    String jvm = describe(candidate, settings.candidateJvm());
    jvms.put("jvm", jvm);
    if (baseline != null
        && !baseline.jvmNames().isEmpty()
        && !describe(baseline, settings.baselineJvm()).equals(jvm)) {
      jvms.put("baselineJvm", describe(baseline, settings.baselineJvm()));
      listener.fact("JVM", "for the baseline, " + jvms.get("baselineJvm"));
    }
    return new Measurement(settings, paces, listener)
        .carryOut(
            agenda,
            new Measurement.Heading(
                heading.compares(), heading.baseline(), heading.candidate(), jvms),
            soFar);
  }

  private static String describe(Side side, Jvm jvm) {
    return Stream.concat(Stream.of(side.jvmNames()), jvm.args().stream()).collect(joining(" "));
  }
}
