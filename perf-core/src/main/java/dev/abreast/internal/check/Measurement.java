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
import dev.abreast.internal.process.Child;
import dev.abreast.internal.settings.Settings;
import dev.abreast.internal.verdict.Judge;
import dev.abreast.internal.verdict.Verdicts;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.ListIterator;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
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
    // A suite that is too long even at the usual pace needs no pilot to tell.
    refuseIfTooLong(agenda.measured(), paces::hopefulFork);
    if (agenda.measured().isEmpty()) {
      return measure(agenda, heading, Machine.glance(), soFar);
    }
    agenda.compile().run();
    try (Closeable lock = MachineLock.take(listener)) {
      Machine machine = Machine.watch();
      soFar.accept(result(agenda, heading, agenda.evidence(), machine, false));
      return measure(screen(agenda), heading, machine, soFar);
    }
  }

  /** Replaces each task that awaits its screening by what that finds. */
  private Agenda screen(Agenda agenda) {
    List<Task> tasks = new ArrayList<>(agenda.tasks());
    List<Task> open = tasks.stream().filter(task -> task.screening() != null).toList();
    if (!open.isEmpty()) {
      distrustPacesThatWouldRefuse(agenda.measured());
      listener.fact(
          "Reach",
          "one fork each for "
              + Words.count(open.size(), "case")
              + ", to see which classes they run: about "
              + Words.duration(Progress.estimate(open, paces::fork, settings)));
    }
    int done = 0;
    for (ListIterator<Task> each = tasks.listIterator(); each.hasNext(); ) {
      Task task = each.next();
      if (task.screening() != null) {
        listener.progress(
            ++done
                + "/"
                + open.size()
                + " "
                + task.subject().id().label()
                + ": listing its classes");
        each.set(task.screening().run(task.after(null), Agenda.conditions(settings), paces));
        // One slow case says little of the rest.
        refuseIfTooLong(
            agenda.with(tasks).measured(),
            done < Scout.MOST_CASES ? paces::hopefulFork : paces::fork);
      }
    }
    paces.save();
    return agenda.with(tasks);
  }

  private Result measure(Agenda agenda, Heading heading, Machine machine, Consumer<Result> soFar) {
    List<Task> measured = agenda.measured();
    Runnable report =
        () -> soFar.accept(result(agenda, heading, agenda.evidence(), machine, false));
    announce(agenda, report);
    if (!measured.isEmpty()) {
      Progress progress = new Progress(measured, paces, listener);
      Schedule.Observer observer =
          new Schedule.Observer() {
            @Override
            public void measuring(int index, int pairsDone, int pairsWanted) {
              progress.measuring(index, pairsDone, pairsWanted);
            }

            @Override
            public void looked(int index) {
              paces.learn(measured.get(index).witness());
              report.run();
            }
          };

      new Schedule(
              measured.stream().map(Task::witness).toList(),
              settings.budgetFor(measured.size()),
              observer,
              agenda.otherRows())
          .run();
      paces.save();
      machine
          .warning(forkArguments(settings, measured.stream().map(Task::subject).toList()))
          .ifPresent(listener::warning);
    }
    Judge judge = agenda.judge(agenda.evidence());
    return result(
        agenda,
        heading,
        agenda.tasks().stream().map(task -> conclude(task, judge)).toList(),
        machine,
        true);
  }

  private Evidence conclude(Task task, Judge judge) {
    Evidence evidence = task.witness().evidence().withReach(task.reach().get().orElse(null));
    Witness graft = task.likeForLike();
    return graft == null ? evidence : LikeForLike.annotate(evidence, graft, judge, listener);
  }

  private void refuseIfTooLong(List<Task> tasks, Function<Subject, Duration> forkTime) {
    Duration estimate = Progress.estimate(tasks, forkTime, settings);
    if (estimate.compareTo(settings.maxTime()) > 0) {
      throw new Problem(
          "Measuring "
              + Words.count(tasks.size(), "case")
              + " would take "
              + (tasks.stream().anyMatch(task -> task.screening() != null) ? "at least " : "about ")
              + Words.duration(estimate)
              + ", and perf.maxTime is "
              + Words.duration(settings.maxTime())
              + ". Narrow the suite with perf.include, perf.exclude, perf.params or perf.mode, share it among CI jobs with perf.shard, or raise perf.maxTime. mvn perf:list shows the cases.");
    }
  }

  /** Times from a bad day must not refuse every later run. */
  private void distrustPacesThatWouldRefuse(List<Task> tasks) {
    if (Progress.estimate(tasks, paces::fork, settings).compareTo(settings.maxTime()) > 0) {
      paces.forget();
    }
  }

  private void announce(Agenda agenda, Runnable report) {
    List<Task> measured = agenda.measured();
    if (measured.isEmpty()) {
      listener.fact("Estimate", "nothing to measure");
      return;
    }
    distrustPacesThatWouldRefuse(measured);
    Scout.explore(measured, paces, listener, report);
    refuseIfTooLong(measured, paces::fork);
    int rest = agenda.tasks().size() - measured.size();
    listener.fact(
        "Estimate",
        Words.count(measured.size(), "case")
            + ", about "
            + Words.duration(Progress.estimate(measured, paces::fork, settings))
            + (rest == 0 ? "" : "; " + rest + " more with nothing to measure"));
  }

  static List<String> forkArguments(Settings settings, List<Subject> subjects) {
    return Stream.of(
            settings.candidateJvm().args().stream(),
            settings.baselineJvm().args().stream(),
            subjects.stream().flatMap(subject -> subject.benchmark().forking().jvmArgs().stream()),
            Child.inheritedJvmOptions())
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
