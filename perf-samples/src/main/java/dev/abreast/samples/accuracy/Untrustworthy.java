package dev.abreast.samples.accuracy;

import java.util.ArrayList;
import java.util.List;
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

/** Benchmarks with the mistakes that {@code perf:doctor} warns of. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
public class Untrustworthy {
  private final List<Integer> seen = new ArrayList<>();
  private int number = 7;

  /** A fixture that costs twenty times the work. */
  @State(Scope.Thread)
  public static class Costly {
    @Setup(Level.Invocation)
    public void prepare() {
      Blackhole.consumeCPU(10_000);
    }
  }

  /** Nothing uses the result, so the JIT drops the work. */
  @Benchmark
  public void deadCode() {
    int unused = Integer.reverse(number) * number;
  }

  @Benchmark
  public void heavyFixture(Costly costly) {
    Blackhole.consumeCPU(500);
  }

  /** Each call leaves the next more to search. */
  @Benchmark
  public boolean growingState() {
    return !seen.contains(++number) && seen.add(number);
  }
}
