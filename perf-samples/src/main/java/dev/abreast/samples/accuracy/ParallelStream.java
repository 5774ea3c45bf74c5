package dev.abreast.samples.accuracy;

import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;

/** Spreads its work over the common pool. Made serial, it takes longer for the same CPU time. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
public class ParallelStream {
  private static final boolean PARALLEL = true;

  @Benchmark
  public void call() {
    IntStream tasks = IntStream.range(0, 64);
    (PARALLEL ? tasks.parallel() : tasks).forEach(task -> Blackhole.consumeCPU(10_000));
  }
}
