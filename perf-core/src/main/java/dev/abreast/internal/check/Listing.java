package dev.abreast.internal.check;

import static java.util.Objects.requireNonNull;

import dev.abreast.internal.jmh.MachineLock;
import dev.abreast.internal.measure.Forecast;
import dev.abreast.internal.model.Case;
import dev.abreast.internal.model.Evidence.Status;
import dev.abreast.internal.model.Listener;
import dev.abreast.internal.model.Outlook;
import dev.abreast.internal.model.Subject;
import dev.abreast.internal.settings.Settings;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a check would do, and how long it would take.
 *
 * @param all the time of a check that measures every case
 * @param least the time that a check of the present changes takes if no screening finds a case
 *     reached
 * @param most the same if each does
 */
public record Listing(List<Outlook> cases, Duration all, Duration least, Duration most) {

  /** Takes the agenda of a check, where the baseline is known. */
  static Listing of(Suite suite, Optional<Agenda> agenda, Settings settings, Listener listener)
      throws IOException {
    List<Subject> subjects = suite.ownCases();
    Paces paces = suite.paces();
    List<Task> valid = Agenda.alone(subjects, suite.candidate(), Status.ALONE, settings).measured();
    scout(suite, valid, listener);
    List<Task> all = valid.stream().map(task -> Task.paired(task.witness(), null)).toList();
    Map<Case, Task> planned = new HashMap<>();
    agenda.ifPresent(
        known -> known.tasks().forEach(task -> planned.putIfAbsent(task.subject().id(), task)));
    List<Task> now =
        agenda.isEmpty()
            ? all
            : subjects.stream()
                .map(subject -> requireNonNull(planned.get(subject.id())))
                .filter(task -> task.forks() > 0)
                .toList();
    return new Listing(
        subjects.stream()
            .map(
                subject ->
                    new Outlook(
                        subject,
                        paces.fork(subject).multipliedBy(2L * Forecast.TYPICAL_PAIRS),
                        plan(planned.get(subject.id()))))
            .toList(),
        Progress.estimate(all, paces::fork, settings),
        Progress.estimate(now, paces::fork, settings),
        Progress.estimate(
            now.stream().map(task -> task.after(null)).toList(), paces::fork, settings));
  }

  /** Times a few cases that this clone has never run, so that the forecast is no mere guess. */
  private static void scout(Suite suite, List<Task> tasks, Listener listener) throws IOException {
    List<Task> sample = Scout.sample(tasks, suite.paces());
    if (!sample.isEmpty()) {
      suite.candidate().compile(sample.stream().map(Task::subject).toList());
      try (Closeable lock = MachineLock.take(listener)) {
        Scout.explore(sample, suite.paces(), listener);
      }
    }
  }

  private static String plan(@Nullable Task task) {
    if (task == null) {
      return "";
    }
    if (task.screening() != null) {
      return "one fork will tell whether it runs a changed class";
    }
    return (task.forks() == 0 ? "unchanged" : "measured")
        + (task.reason().isEmpty() ? "" : ": " + task.reason());
  }
}
