package dev.abreast.internal.fork;

import dev.abreast.Stats;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The growth of {@link Stats} and of JMH's auxiliary counters while the benchmark is being called.
 */
final class Counts {
  private static final Pattern TAKEN = Pattern.compile("time|alloc|cpu|scaling|p50|p99");
  private static final Pattern TIMER = Pattern.compile("(time\\..*)\\.(count|wall|user|sys)");

  private final Map<String, Double> sums = new HashMap<>();
  private Map<String, @Nullable Long> atStart = Map.of();

  void start() {
    atStart = Stats.totals();
  }

  void stop() {
    Stats.totals()
        .forEach(
            (name, total) -> {
              Long before = atStart.getOrDefault(name, 0L);
              sums.merge(
                  name,
                  total == null || before == null ? Double.NaN : (double) (total - before),
                  Double::sum);
            });
  }

  void addAuxiliary(String name, double total) {
    sums.merge(TAKEN.matcher(name).matches() ? "aux." + name : name, total, Double::sum);
  }

  /** The sums per operation. A timer that never ran is left out, so that it cannot read as zero. */
  Map<String, Double> per(double ops) {
    Map<String, Double> perOp = new HashMap<>();
    sums.forEach(
        (name, sum) -> {
          Matcher timer = TIMER.matcher(name);
          if (!timer.matches()) {
            perOp.put(name, sum / ops);
          } else if (sums.getOrDefault(timer.group(1) + ".count", 0.0) > 0) {
            // System time is what a coarse clock of user time leaves over, so its total can fall.
            perOp.put(name, Math.max(0, sum) / ops);
          }
        });
    return perOp;
  }
}
