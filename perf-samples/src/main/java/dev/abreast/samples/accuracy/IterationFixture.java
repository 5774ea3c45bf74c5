package dev.abreast.samples.accuracy;

import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;

/** Has a fixture for each iteration, so its iterations may not be cut into short slices. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
public class IterationFixture {
  private static final int ROUNDS = 1;

  private long[] tokens;
  private int calls;

  @Setup(Level.Iteration)
  public void refill() {
    tokens = new SplittableRandom(1).longs(100_000, 900, 1_100).toArray();
    calls = 0;
  }

  @Benchmark
  public void call() {
    calls = (calls + 1) % tokens.length;
    Blackhole.consumeCPU(ROUNDS * tokens[calls]);
  }
}
