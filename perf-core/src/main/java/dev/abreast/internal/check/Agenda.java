package dev.abreast.internal.check;

import dev.abreast.internal.machine.Machine;
import dev.abreast.internal.measure.Sampler;
import dev.abreast.internal.model.Evidence.Status;
import dev.abreast.internal.model.Subject;
import dev.abreast.internal.settings.Settings;
import java.util.List;

/**
 * A run's tasks.
 *
 * @param compile readies the harnesses, which is worth doing only once the run is known to fit its
 *     time
 */
record Agenda(List<Task> tasks, Runnable compile) {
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
    return new Agenda(tasks, () -> side.compile(subjects));
  }

  static Agenda allUnchanged(List<Subject> subjects, Side side, Settings settings) {
    return new Agenda(
        subjects.stream().map(subject -> unchanged(subject, side, settings)).toList(),
        () ->
            side.compile(
                subjects.stream().filter(subject -> subject.gating().hasLimit()).toList()));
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

  List<Task> measured() {
    return tasks.stream().filter(task -> task.forks() > 0).toList();
  }
}
