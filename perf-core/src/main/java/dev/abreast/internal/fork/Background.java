package dev.abreast.internal.fork;

import java.io.File;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * What the threads that are not JMH's do while a fork is measured: a pool's workers, a queue's
 * consumer, the collector. Only the fork's main thread uses it, between slices.
 */
final class Background {
  private final Set<Long> workers;
  private final JitClock jit;
  private final long main = Thread.currentThread().getId();
  private final List<File> collectors = ThreadClocks.ON ? Proc.concurrentCollectors() : List.of();
  private final Map<Object, Double> lastCpu = new HashMap<>();
  private final Proc.Ticks ticksAtStart = Proc.ticks();
  private final double cpuAtStart;
  private final double bytesAtStart;
  private double inTurn;
  private double waiting;

  /** Starts counting. The set of JMH's threads may still grow. */
  Background(Set<Long> workers, JitClock jit) {
    this.workers = workers;
    this.jit = jit;
    cpuSinceLastLook();
    this.cpuAtStart = allCpu();
    this.bytesAtStart = allBytes();
  }

  void turnStarts() {
    waiting += cpuSinceLastLook();
  }

  void turnEnds() {
    inTurn += cpuSinceLastLook();
  }

  /** The share of work done between turns, given the time that JMH's threads were busy. */
  double waitingShare(double busy) {
    return waiting / (waiting + inTurn + busy);
  }

  double bytes() {
    return Math.max(0, allBytes() - bytesAtStart);
  }

  /**
   * CPU time with the compiler's taken out. The process's clock ticks coarsely, so never below what
   * the threads' own clocks saw.
   */
  double cpu() {
    return Math.max(waiting + inTurn, allCpu() - cpuAtStart);
  }

  /** The system's share of the process's CPU time; NaN where too few ticks have passed. */
  double systemShare() {
    Proc.Ticks now = Proc.ticks();
    double system = now.system() - ticksAtStart.system();
    double all = system + now.user() - ticksAtStart.user();
    return all < 10 ? Double.NaN : system / all;
  }

  private double allCpu() {
    double harness = ThreadClocks.ownCpu();
    for (long worker : workers) {
      double cpu = ThreadClocks.cpuOf(worker);
      harness += Double.isFinite(cpu) ? cpu : 0;
    }
    return ThreadClocks.processCpu() - harness - jit.millis() * 1e6;
  }

  private double allBytes() {
    return ThreadClocks.bytesApartFrom(workers);
  }

  private double cpuSinceLastLook() {
    double sum = 0;
    for (long thread : ThreadClocks.liveThreads()) {
      if (thread != main && !workers.contains(thread)) {
        sum += growth(thread, ThreadClocks.cpuOf(thread));
      }
    }
    for (File collector : collectors) {
      sum += growth(collector, Proc.cpu(collector));
    }
    return sum;
  }

  private double growth(Object thread, double cpu) {
    return Double.isNaN(cpu) ? 0 : cpu - Objects.requireNonNullElse(lastCpu.put(thread, cpu), 0.0);
  }
}
