package dev.abreast.samples.accuracy;

import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;

/** Three operations, far apart in length, whose allocation is known. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
public class KnownCosts {
  private static final int ARRAY_HEADER = 16;

  private long state = 1;

  /** About 2 ns, and no allocation. */
  @Benchmark
  public long nanos() {
    state = (state ^ (state >>> 29)) * 0x9E3779B97F4A7C15L;
    return state;
  }

  /** About 1 us, and 128 bytes. */
  @Benchmark
  public byte[] micros() {
    Blackhole.consumeCPU(500);
    return new byte[128 - ARRAY_HEADER];
  }

  /** About 50 ms, and 65,536 bytes. */
  @Benchmark
  public byte[] millis() {
    Blackhole.consumeCPU(25_000_000);
    return new byte[65_536 - ARRAY_HEADER];
  }
}
