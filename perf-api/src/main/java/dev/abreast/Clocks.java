package dev.abreast;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.function.LongSupplier;

/** The current thread's clocks, in nanoseconds; negative where the platform has none. */
final class Clocks {
  /** Systems tell user from system time by ticks, of 10 ms on Linux and 15.6 ms on Windows. */
  static final long USER_TICK = 10_000_000;

  static final long WALL_TICK = smallestWallStep();

  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

  private Clocks() {}

  static long cpu() {
    return read(THREADS::getCurrentThreadCpuTime);
  }

  static long user() {
    return read(THREADS::getCurrentThreadUserTime);
  }

  /**
   * Whether a clock with this tick gives a total to within about a fifth. Each run is off by up to
   * a tick, at random, so the error grows with the root of the runs or of the ticks, whichever are
   * fewer.
   */
  static boolean resolves(long tick, long total, long runs) {
    double ticks = (double) total / tick;
    return runs == 0 || (ticks > 0 && ticks >= 5 * Math.sqrt(Math.min((double) runs, ticks)));
  }

  private static long read(LongSupplier clock) {
    try {
      return clock.getAsLong();
    } catch (UnsupportedOperationException noSuchClock) {
      return -1;
    }
  }

  private static long smallestWallStep() {
    long smallest = Long.MAX_VALUE;
    for (int i = 0; i < 10; i++) {
      long start = System.nanoTime();
      long step = 0;
      while (step == 0) {
        step = System.nanoTime() - start;
      }
      smallest = Math.min(smallest, step);
    }
    return smallest;
  }
}
