package dev.abreast.internal.check;

import dev.abreast.internal.model.Listener;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Runs the pilots of a few cases ahead of the rest. Real code can take ten times the usual time to
 * warm up, and only running it tells. A check keeps what these pilots measure.
 */
final class Scout {
  static final int MOST_CASES = 3;

  /** No further pilot starts after this, since the user is waiting for the estimate. */
  private static final Duration ENOUGH = Duration.ofSeconds(15);

  private Scout() {}

  /** Cases of benchmarks that have never run here, from all over the suite. */
  static List<Task> sample(List<Task> tasks, Paces paces) {
    Map<String, List<Task>> unknown =
        tasks.stream()
            .filter(task -> !paces.knows(task.subject()))
            .collect(
                Collectors.groupingBy(
                    task -> task.subject().id().benchmark(),
                    LinkedHashMap::new,
                    Collectors.toList()));
    List<List<Task>> benchmarks = List.copyOf(unknown.values());
    int count = Math.min(MOST_CASES, benchmarks.size());
    return IntStream.range(0, count)
        .mapToObj(i -> benchmarks.get((2 * i + 1) * benchmarks.size() / (2 * count)))
        .map(cases -> cases.get(cases.size() / 2))
        .toList();
  }

  static void explore(List<Task> tasks, Paces paces, Listener listener) {
    explore(tasks, paces, listener, () -> {});
  }

  static void explore(List<Task> tasks, Paces paces, Listener listener, Runnable afterEach) {
    Duration spent = Duration.ZERO;
    for (Task task : sample(tasks, paces)) {
      if (spent.compareTo(ENOUGH) < 0) {
        listener.progress("Timing " + task.subject().id().label() + " for the estimate");
        task.witness().extendTo(1, done -> {});
        paces.learn(task.witness());
        afterEach.run();
        spent = spent.plus(task.witness().evidence().spent());
      }
    }
    paces.save();
  }
}
