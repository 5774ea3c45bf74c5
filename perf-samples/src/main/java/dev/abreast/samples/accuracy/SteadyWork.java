package dev.abreast.samples.accuracy;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/**
 * Stand-ins for the hash map and the regex of {@link OrdinaryWork}, whose forks differ so much that
 * they use up the budget undecided.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
public class SteadyWork {
  private final List<String> keys =
      new SplittableRandom(1).ints(500).mapToObj(Integer::toString).toList();
  private final Map<String, Integer> lengths = new HashMap<>();

  public SteadyWork() {
    keys.forEach(key -> lengths.put(key, key.length()));
  }

  @Benchmark
  public int lookUp() {
    int sum = 0;
    for (String key : keys) {
      sum += lengths.getOrDefault(key, 0);
    }
    return sum;
  }

  @Benchmark
  public long parse() {
    long sum = 0;
    for (String key : keys) {
      sum += Long.parseLong(key);
    }
    return sum;
  }
}
