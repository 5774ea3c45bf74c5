package dev.abreast.samples;

import dev.abreast.Counter;
import dev.abreast.Gate;
import dev.abreast.Stats;
import java.util.LinkedHashMap;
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
 * A gate with no noise: count the expensive event instead of timing it.
 *
 * <pre>mvn perf:run -pl perf-samples -Dperf.include=CounterGateBench</pre>
 *
 * <p>Expect a {@code cache.misses} row that is the same on every run and every machine. Then lower
 * {@code CAPACITY} by one, and check the working tree against the last commit:
 *
 * <pre>mvn perf:check -pl perf-samples -Dperf.include=CounterGateBench -Dperf.baseline=HEAD</pre>
 *
 * <p>Expect that row to be {@code regressed}, though the few extra misses hardly show in the time.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
public class CounterGateBench {
  private static final int CAPACITY = 64;
  private static final Counter MISSES = Stats.counter("cache.misses");

  private final int[] requests = new SplittableRandom(1).ints(1_000, 0, 100).toArray();

  @Benchmark
  @Gate(metric = "cache.misses", tolerance = "0")
  public Map<Integer, String> replay() {
    // A fresh cache, so that every operation misses equally often.
    Map<Integer, String> cache = new LinkedHashMap<>(2 * CAPACITY, 0.75f, true);
    for (int key : requests) {
      cache.computeIfAbsent(key, CounterGateBench::load);
      if (cache.size() > CAPACITY) {
        Integer leastRecentlyUsed = cache.keySet().iterator().next();
        cache.remove(leastRecentlyUsed);
      }
    }
    return cache;
  }

  private static String load(int key) {
    MISSES.increment();
    return Integer.toHexString(key);
  }
}
