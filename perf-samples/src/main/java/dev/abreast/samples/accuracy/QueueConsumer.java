package dev.abreast.samples.accuracy;

import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.Blackhole;

/**
 * Hands its work to a background thread. The queue holds several slices' worth, about 50 ms, so a
 * consumer that drained it while the fork waited for its turn would seem to cost nothing.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
public class QueueConsumer {
  private static final int ROUNDS = 1;

  private final BlockingQueue<Long> queue = new ArrayBlockingQueue<>(1_024);
  // Boxed once, so that the producer allocates no job.
  private final Long tokens = 25_000L;
  private Thread consumer;

  @Setup
  public void start() {
    consumer = new Thread(this::consume, "consumer");
    consumer.setDaemon(true);
    consumer.start();
  }

  @TearDown
  public void stop() throws InterruptedException {
    consumer.interrupt();
    consumer.join();
  }

  @Benchmark
  public void call() throws InterruptedException {
    queue.put(tokens);
  }

  private void consume() {
    try {
      while (true) {
        Blackhole.consumeCPU(ROUNDS * queue.take());
      }
    } catch (InterruptedException stopped) {
      Thread.currentThread().interrupt();
    }
  }
}
