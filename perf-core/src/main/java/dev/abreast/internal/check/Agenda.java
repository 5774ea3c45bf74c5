package dev.abreast.internal.check;

import dev.abreast.internal.machine.Machine;
import dev.abreast.internal.measure.Sampler;
import dev.abreast.internal.model.Evidence;
import dev.abreast.internal.model.Evidence.Status;
import dev.abreast.internal.model.Gating;
import dev.abreast.internal.model.Metric;
import dev.abreast.internal.model.Subject;
import dev.abreast.internal.settings.Settings;
import dev.abreast.internal.verdict.Judge;
import dev.abreast.internal.verdict.Verdicts;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * A run's tasks.
 *
 * @param compiler readies the harnesses for some cases, which is worth doing only once the run is
 *     known to fit its time
 * @param rowsElsewhere for a shard, the gated rows of all the other shards
 */
record Agenda(List<Task> tasks, Consumer<List<Subject>> compiler, OptionalInt rowsElsewhere) {
  Agenda(List<Task> tasks, Consumer<List<Subject>> compiler) {
    this(tasks, compiler, OptionalInt.empty());
  }

  /** Each case is measured with nothing to compare; the status says why. */
  static Agenda alone(List<Subject> subjects, Side side, Status status, Settings settings) {
    List<Task> tasks =
        subjects.stream()
            .map(
                subject -> {
                  String invalid = subject.benchmark().invalid();
                  return invalid == null
                      ? Task.lone(subject, side, status, List.of(), conditions(settings))
                      : Task.settled(subject, Status.ERROR, List.of(invalid));
                })
            .toList();
    return new Agenda(tasks, side::compile);
  }

  static Agenda allUnchanged(List<Subject> subjects, Side side, Settings settings) {
    return new Agenda(
        subjects.stream().map(subject -> unchanged(subject, side, settings, List.of())).toList(),
        side::compile);
  }

  /** A limit needs no baseline, so it is checked even where nothing has changed. */
  static Task unchanged(Subject subject, Side side, Settings settings, List<String> notes) {
    String invalid = subject.benchmark().invalid();
    if (invalid != null) {
      return Task.settled(subject, Status.BROKEN, List.of(invalid));
    }
    return subject.gating().hasLimit()
        ? Task.lone(subject, side, Status.UNCHANGED, notes, conditions(settings))
            .because("it has a limit")
        : Task.settled(subject, Status.UNCHANGED, notes)
            .because(
                notes.isEmpty()
                    ? "nothing that it depends on differs"
                    : "it runs no changed class");
  }

  static Sampler.Conditions conditions(Settings settings) {
    return new Sampler.Conditions(
        settings.method() == Settings.Method.ALTERNATE, settings.timeout(), Machine.cores());
  }

  /** One shard's tasks. The others' rows still share the run's false alarms. */
  Agenda share(Predicate<Subject> own) {
    int rows =
        tasks.stream()
            .filter(task -> !own.test(task.subject()))
            .mapToInt(task -> rowsToCome(task.witness().evidence()))
            .sum();
    return new Agenda(
        tasks.stream().filter(task -> own.test(task.subject())).toList(),
        compiler,
        OptionalInt.of(rows));
  }

  Agenda with(List<Task> others) {
    return new Agenda(others, compiler, rowsElsewhere);
  }

  List<Evidence> evidence() {
    return tasks.stream().map(task -> task.witness().evidence()).toList();
  }

  Judge judge(List<Evidence> evidence) {
    return Judge.of(evidence, otherRows());
  }

  Verdicts verdicts(List<Evidence> evidence, boolean compares, boolean complete) {
    return rowsElsewhere.isPresent()
        ? Verdicts.ofShard(evidence, otherRows(), complete)
        : Verdicts.of(evidence, compares, complete);
  }

  Runnable compile() {
    return () -> compiler.accept(measured().stream().map(Task::subject).toList());
  }

  /** The rows that share this run's false alarms, besides its own. */
  int otherRows() {
    return rowsElsewhere.orElse(0);
  }

  List<Task> measured() {
    return tasks.stream().filter(task -> task.forks() > 0).toList();
  }

  /** A metric that a gate names has no row until the case is measured, which will be elsewhere. */
  private static int rowsToCome(Evidence evidence) {
    Gating gating = evidence.subject().gating();
    long named =
        gating.named().stream()
            .filter(metric -> !Metric.ALWAYS.contains(metric) && gating.terms(metric).gated())
            .count();
    return Judge.gatedRows(evidence) + (evidence.status() == Status.PENDING ? (int) named : 0);
  }
}
