package dev.abreast.samples.accuracy;

import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;

/** An operation of about 2 us that can stall once in a long while, which a median would not see. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
public class RarePause {
  private static final int CALLS_BETWEEN_PAUSES = 100_000;
  private static final int PAUSE_IN_CALLS = 0;
  private static final long TOKENS = 1_000;

  private int calls;

  @Benchmark
  public void call() {
    int rounds = 1;
    if (++calls == CALLS_BETWEEN_PAUSES) {
      calls = 0;
      rounds += PAUSE_IN_CALLS;
    }
    for (int i = 0; i < rounds; i++) {
      Blackhole.consumeCPU(TOKENS);
    }
  }
}
