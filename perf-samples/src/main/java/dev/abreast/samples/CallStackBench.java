package dev.abreast.samples;

import dev.abreast.ThreadSweep;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/**
 * A thread sweep: what a tracing profiler costs on three shapes of call stack, from 1 to 32
 * threads.
 *
 * <pre>mvn perf:run -pl perf-samples -Dperf.include=CallStackBench</pre>
 *
 * <p>Expect six lines for each shape. Every operation traces the same number of calls, so the
 * shapes compare directly: {@code wide} also pays for a search among many callees, and {@code deep}
 * for its recursion. The threads share nothing that they write, so throughput should grow until the
 * cores run out. Beyond that, the time that one thread sees grows with the count, while CPU time
 * per operation stays about level.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@ThreadSweep("1..32")
public class CallStackBench {
  private static final int CALLS = 64;

  private final TracingProfiler profiler = new TracingProfiler();

  /** One method, called again and again. */
  @Benchmark
  public long shallow() {
    long nanos = 0;
    for (int i = 0; i < CALLS; i++) {
      nanos += call(0, 1);
    }
    return nanos;
  }

  /** Each call inside the one before. */
  @Benchmark
  public long deep() {
    return call(0, CALLS);
  }

  /** Many methods, each called once from the same place. */
  @Benchmark
  public long wide() {
    long nanos = 0;
    for (int method = 0; method < CALLS; method++) {
      nanos += call(method, 1);
    }
    return nanos;
  }

  private long call(int method, int depth) {
    profiler.enter(method);
    if (depth > 1) {
      call(method, depth - 1);
    }
    return profiler.exit();
  }
}
