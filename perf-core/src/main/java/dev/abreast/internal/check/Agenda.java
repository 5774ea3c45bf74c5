package dev.abreast.internal.check;

import dev.abreast.internal.machine.Machine;
import dev.abreast.internal.measure.Sampler;
import dev.abreast.internal.model.Evidence.Status;
import dev.abreast.internal.model.Subject;
import dev.abreast.internal.settings.Settings;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Consumer;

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
        subjects.stream().map(subject -> unchanged(subject, side, settings)).toList(),
        side::compile);
  }

  /** A limit needs no baseline, so it is checked even where nothing has changed. */
  static Task unchanged(Subject subject, Side side, Settings settings) {
    String invalid = subject.benchmark().invalid();
    if (invalid != null) {
      return Task.settled(subject, Status.BROKEN, List.of(invalid));
    }
    return subject.gating().hasLimit()
        ? Task.lone(subject, side, Status.UNCHANGED, List.of(), conditions(settings))
        : Task.settled(subject, Status.UNCHANGED, List.of());
  }

  static Sampler.Conditions conditions(Settings settings) {
    return new Sampler.Conditions(
        settings.method() == Settings.Method.ALTERNATE, settings.timeout(), Machine.cores());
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
}
