package dev.abreast.samples;

import dev.abreast.ThreadSweep;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/**
 * Contention shows only with more than one thread: three ways to keep a shared count.
 *
 * <pre>mvn perf:run -pl perf-samples -Dperf.include=ContentionBench</pre>
 *
 * <p>With one thread, expect all three to be cheap. With more, and cores to run them, the lock and
 * the {@code AtomicLong} lose total throughput, since every thread writes the same cache line. The
 * {@code LongAdder} spreads the threads over cells, and gains.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@ThreadSweep("1,2,4")
public class ContentionBench {
  private final AtomicLong atomic = new AtomicLong();
  private final LongAdder adder = new LongAdder();
  private long guarded;

  @Benchmark
  public synchronized long locked() {
    return ++guarded;
  }

  @Benchmark
  public long atomicLong() {
    return atomic.incrementAndGet();
  }

  @Benchmark
  public void longAdder() {
    adder.increment();
  }
}
