package dev.abreast.samples;

import dev.abreast.Stats;
import dev.abreast.Timer;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/**
 * Timers say which phase of an operation took the time.
 *
 * <pre>mvn perf:run -pl perf-samples -Dperf.include=PhaseTimerBench</pre>
 *
 * <p>Expect wall, user and system time for each phase, and the wall times to add up to about the
 * operation's. {@code fetch} waits, so little of its wall time is CPU time; {@code sort} computes,
 * so nearly all of it is. Where the system's clock is too coarse to tell user from system time,
 * those rows are empty, with a note.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
public class PhaseTimerBench {
  private static final Timer FETCH = Stats.timer("fetch");
  private static final Timer SORT = Stats.timer("sort");

  private final int[] stored = new SplittableRandom(1).ints(50_000).toArray();

  @Benchmark
  public int[] fetchAndSort() throws InterruptedException {
    int[] values;
    try (Timer.Phase phase = FETCH.start()) {
      // Stands for the wait on a database.
      Thread.sleep(2);
      values = stored.clone();
    }
    try (Timer.Phase phase = SORT.start()) {
      Arrays.sort(values);
    }
    return values;
  }
}
