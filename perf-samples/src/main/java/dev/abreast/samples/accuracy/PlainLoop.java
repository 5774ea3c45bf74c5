package dev.abreast.samples.accuracy;

import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.infra.Blackhole;

/**
 * Work whose cost is in proportion to one number, so that a slowdown of any size can be planted.
 */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
public class PlainLoop {
  private static final long TOKENS = 1000;

  @Benchmark
  public void call() {
    Blackhole.consumeCPU(TOKENS);
  }
}
