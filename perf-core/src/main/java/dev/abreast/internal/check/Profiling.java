package dev.abreast.internal.check;

import dev.abreast.internal.explain.Code;
import dev.abreast.internal.explain.Profiler;
import dev.abreast.internal.explain.Suspects;
import dev.abreast.internal.jmh.MachineLock;
import dev.abreast.internal.machine.Machine;
import dev.abreast.internal.model.Baseline;
import dev.abreast.internal.model.BuiltModule;
import dev.abreast.internal.model.Candidate;
import dev.abreast.internal.model.Case;
import dev.abreast.internal.model.Evidence;
import dev.abreast.internal.model.Listener;
import dev.abreast.internal.model.Metric;
import dev.abreast.internal.model.Outcome;
import dev.abreast.internal.model.Problem;
import dev.abreast.internal.model.Result;
import dev.abreast.internal.model.Row;
import dev.abreast.internal.model.Subject;
import dev.abreast.internal.model.Words;
import dev.abreast.internal.settings.Settings;
import dev.abreast.internal.verdict.Verdicts;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Carries out the profiling of some cases: the estimate, the lock, the pairs and the result. */
final class Profiling {
  private final List<Subject> subjects;
  private final Paces paces;
  private final Settings settings;
  private final Listener listener;
  private final Profiler profiler;

  Profiling(List<Subject> subjects, Paces paces, Settings settings, Listener listener) {
    this.paces = paces;
    this.subjects = subjects;
    this.settings = settings;
    this.listener = listener;
    this.profiler =
        new Profiler(subjects.size(), settings.budget(), Agenda.conditions(settings), listener);
  }

  /** Takes words that say which cases these are. */
  void announce(String which) {
    Duration estimate =
        valid().stream()
            .map(paces::fork)
            .map(profiler::estimate)
            .reduce(Duration.ZERO, Duration::plus);
    String cases = Words.count(subjects.size(), "case") + which;
    if (estimate.compareTo(settings.maxTime()) > 0) {
      throw new Problem(
          "Profiling "
              + cases
              + " would take about "
              + Words.duration(estimate)
              + ", and perf.maxTime is "
              + Words.duration(settings.maxTime())
              + ". Name fewer with perf.include or perf.params, or raise perf.maxTime. mvn perf:list shows the cases.");
    }
    listener.fact(
        "Estimate",
        cases
            + ", about "
            + Words.duration(estimate)
            + " unless the code is slow to run or to warm up");
  }

  Result carryOut(
      Side baseline,
      Side candidate,
      Code code,
      Baseline against,
      Candidate tree,
      Consumer<Result> soFar)
      throws IOException {
    listener.progress("Finding the baseline's benchmarks");
    Partners partners = new Partners(namesakes(baseline), valid());
    candidate.compile(valid());
    baseline.compile(valid().stream().flatMap(subject -> partners.of(subject).stream()).toList());
    Graft graft = new Graft(baseline, candidate);
    List<Profiler.Profiled> done = new ArrayList<>();
    try (Closeable lock = MachineLock.take(listener)) {
      Machine machine = Machine.watch();
      Supplier<Result> result =
          () -> result(done, against, tree, environment(baseline, candidate, machine));
      for (Subject subject : subjects) {
        soFar.accept(result.get());
        String invalid = subject.benchmark().invalid();
        if (invalid != null) {
          done.add(
              new Profiler.Profiled(
                  Evidence.unmeasured(subject, Evidence.Status.ERROR, List.of(invalid)),
                  Optional.empty()));
          continue;
        }
        Optional<Subject> old = partners.of(subject);
        done.add(
            profiler.profile(
                subject,
                old.map(same -> baseline.harness(same).launcher(same))
                    .orElseGet(() -> graft.launcher(subject)),
                candidate.harness(subject).launcher(subject),
                old.isPresent()
                    ? List.of()
                    : List.of(
                        "The baseline lacks this case, so the candidate's benchmark ran on its classes."),
                code,
                candidate.newDirectory("profile")));
      }
      Result whole = result.get();
      if (whole.explanations().isEmpty()) {
        soFar.accept(whole);
        throw new Problem(
            "No case ran on both sides, so there is nothing to explain. "
                + Words.some(
                    whole.evidence().stream()
                        .map(
                            each ->
                                each.subject().id().label() + ": " + String.join(" ", each.notes()))
                        .toList()));
      }
      return whole;
    }
  }

  private List<Subject> valid() {
    return subjects.stream().filter(subject -> subject.benchmark().invalid() == null).toList();
  }

  /**
   * These cases in each module of the baseline that can run them. No filter selects them, since
   * they may be remembered ones.
   */
  private List<Subject> namesakes(Side baseline) {
    List<Subject> namesakes = new ArrayList<>();
    for (BuiltModule module : baseline.build().modules()) {
      for (Subject subject : valid()) {
        Case id = subject.id().withModule(module.id());
        baseline
            .benchmarkFor(id)
            .ifPresent(
                benchmark ->
                    namesakes.add(
                        new Subject(
                            id,
                            benchmark,
                            subject.gating(),
                            subject.warmup(),
                            subject.forkTime())));
      }
    }
    return namesakes;
  }

  private static Map<String, String> environment(Side baseline, Side candidate, Machine machine) {
    Map<String, String> environment = new LinkedHashMap<>(Map.of("jvm", candidate.jvmLabel()));
    if (!baseline.jvmLabel().isEmpty() && !baseline.jvmLabel().equals(candidate.jvmLabel())) {
      environment.put("baselineJvm", baseline.jvmLabel());
    }
    environment.put(Suspects.PROFILER, "Java Flight Recorder");
    environment.putAll(machine.state());
    return environment;
  }

  /**
   * The recorder changes what it measures, so no figure has a verdict and the run has not passed.
   */
  private Result result(
      List<Profiler.Profiled> done,
      Baseline against,
      Candidate tree,
      Map<String, String> environment) {
    List<Evidence> evidence = done.stream().map(Profiler.Profiled::evidence).toList();
    boolean complete = done.size() == subjects.size();
    List<Row> rows =
        Verdicts.of(evidence, true, complete).rows().stream()
            .filter(row -> List.of(Metric.TIME, Metric.ALLOC).contains(row.metric()))
            .map(row -> row.pairs() == 0 ? row : unjudged(row, evidence))
            .toList();
    return new Result(
            rows.stream().anyMatch(Row::fails) ? Outcome.FAILED : Outcome.INCONCLUSIVE,
            complete,
            against,
            tree,
            rows,
            evidence,
            environment)
        .withExplanations(done.stream().flatMap(each -> each.explanation().stream()).toList());
  }

  /** Keeps the notes on how the row was measured, and drops those on its verdict. */
  private static Row unjudged(Row row, List<Evidence> evidence) {
    return new Row(
        row.id(),
        row.metric(),
        row.unit(),
        row.baseline(),
        row.candidate(),
        row.change(),
        row.pairs(),
        null,
        row.tolerance(),
        row.excess(),
        row.notes().stream()
            .filter(note -> evidence.stream().anyMatch(each -> each.notes().contains(note)))
            .toList());
  }
}
