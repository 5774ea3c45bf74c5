package dev.abreast.internal.check;

import dev.abreast.internal.jmh.MachineLock;
import dev.abreast.internal.machine.Machine;
import dev.abreast.internal.measure.Schedule;
import dev.abreast.internal.measure.Witness;
import dev.abreast.internal.model.Baseline;
import dev.abreast.internal.model.Candidate;
import dev.abreast.internal.model.Evidence;
import dev.abreast.internal.model.Listener;
import dev.abreast.internal.model.Problem;
import dev.abreast.internal.model.Result;
import dev.abreast.internal.model.Subject;
import dev.abreast.internal.model.Words;
import dev.abreast.internal.settings.Settings;
import dev.abreast.internal.verdict.Judge;
import dev.abreast.internal.verdict.Verdicts;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Carries out an agenda: the estimate, the lock, the pairs and the result. */
final class Measurement {
  private final Settings settings;
  private final Paces paces;
  private final Listener listener;

  /**
   * What a result says besides its rows.
   *
   * @param compares whether there is a baseline side
   */
  record Heading(
      boolean compares,
      @Nullable Baseline baseline,
      @Nullable Candidate candidate,
      Map<String, String> jvms) {}

  Measurement(Settings settings, Paces paces, Listener listener) {
    this.settings = settings;
    this.paces = paces;
    this.listener = listener;
  }

  /**
   * Hands over the result so far after every look, so that an interrupted run keeps what it has.
   */
  Result carryOut(Agenda agenda, Heading heading, Consumer<Result> soFar) throws IOException {
    List<Task> measured = agenda.measured();
    Duration budget = settings.budgetFor(measured.size());
    Progress progress = new Progress(measured, paces, budget, listener);
    // A suite that is too long even at the usual pace needs no pilot to tell.
    refuseIfTooLong(measured.size(), progress.estimate());
    Supplier<List<Evidence>> evidence =
        () -> agenda.tasks().stream().map(task -> task.witness().evidence()).toList();
    if (measured.isEmpty()) {
      listener.fact("Estimate", "nothing to measure");
      return result(agenda, heading, evidence.get(), Machine.watch(), true);
    }
    agenda.compile().run();
    try (Closeable lock = MachineLock.take(listener)) {
      Machine machine = Machine.watch();
      Scout.explore(measured, paces, listener);
      announce(agenda, progress.estimate());
      Schedule.Observer observer =
          new Schedule.Observer() {
            @Override
            public void measuring(int index, int pairsDone, int pairsWanted) {
              progress.measuring(index, pairsDone, pairsWanted);
            }

            @Override
            public void looked(int index) {
              paces.learn(measured.get(index).witness());
              soFar.accept(result(agenda, heading, evidence.get(), machine, false));
            }
          };
      soFar.accept(result(agenda, heading, evidence.get(), machine, false));
      new Schedule(
              measured.stream().map(Task::witness).toList(), budget, observer, agenda.otherRows())
          .run();
      Judge judge = agenda.judge(evidence.get());
      List<Evidence> annotated =
          agenda.tasks().stream()
              .map(
                  task -> {
                    Witness graft = task.likeForLike();
                    return graft == null
                        ? task.witness().evidence()
                        : LikeForLike.annotate(task.witness().evidence(), graft, judge, listener);
                  })
              .toList();
      paces.save();
      machine
          .warning(forkArguments(settings, measured.stream().map(Task::subject).toList()))
          .ifPresent(listener::warning);
      return result(agenda, heading, annotated, machine, true);
    }
  }

  private void refuseIfTooLong(int cases, Duration estimate) {
    if (estimate.compareTo(settings.maxTime()) > 0) {
      throw new Problem(
          "Measuring "
              + Words.count(cases, "case")
              + " would take about "
              + Words.duration(estimate)
              + ", and perf.maxTime is "
              + Words.duration(settings.maxTime())
              + ". Narrow the suite with perf.include, perf.exclude, perf.params or perf.mode, share it among CI jobs with perf.shard, or raise perf.maxTime. mvn perf:list shows the cases.");
    }
  }

  private void announce(Agenda agenda, Duration estimate) {
    int cases = agenda.measured().size();
    int rest = agenda.tasks().size() - cases;
    refuseIfTooLong(cases, estimate);
    listener.fact(
        "Estimate",
        Words.count(cases, "case")
            + ", about "
            + Words.duration(estimate)
            + (rest == 0 ? "" : "; " + rest + " more with nothing to measure"));
  }

  static List<String> forkArguments(Settings settings, List<Subject> subjects) {
    return Stream.of(
            settings.candidateJvm().args().stream(),
            settings.baselineJvm().args().stream(),
            subjects.stream().flatMap(subject -> subject.benchmark().forking().jvmArgs().stream()),
            // Forks inherit these.
            Stream.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS")
                .map(System::getenv)
                .filter(Objects::nonNull))
        .flatMap(Function.identity())
        .toList();
  }

  private static Result result(
      Agenda agenda, Heading heading, List<Evidence> evidence, Machine machine, boolean complete) {
    Verdicts verdicts = agenda.verdicts(evidence, heading.compares(), complete);
    Map<String, String> environment = new LinkedHashMap<>(heading.jvms());
    environment.putAll(machine.state());
    return new Result(
        verdicts.outcome(),
        complete,
        heading.baseline(),
        heading.candidate(),
        verdicts.rows(),
        evidence,
        environment);
  }
}
