package dev.abreast.samples.accuracy;

import dev.abreast.Counter;
import dev.abreast.Stats;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** One bump of a counter that all threads share, beside what the harness costs alone. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
public class StatsOverhead {
  private static final Counter BUMPS = Stats.counter("bumps");

  @Benchmark
  public void empty() {}

  @Benchmark
  public void bump() {
    BUMPS.increment();
  }
}
