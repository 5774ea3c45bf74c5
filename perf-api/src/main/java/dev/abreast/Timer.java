package dev.abreast;

import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/**
 * The wall, user and system time of a phase, summed over all its runs. Get one from {@link
 * Stats#timer}. Reading the clocks takes microseconds, so time phases that are much longer.
 */
public final class Timer {
  private final String name;
  private final LongAdder count = new LongAdder();
  private final LongAdder wall = new LongAdder();
  private final LongAdder cpu = new LongAdder();
  private final LongAdder user = new LongAdder();
  private volatile boolean cpuMissing;

  Timer(String name) {
    this.name = name;
  }

  /** Starts a run of the phase. Close it on the same thread, or its CPU time is unknown. */
  public Phase start() {
    return Stats.ON ? new Running() : () -> {};
  }

  /** One run of a phase. */
  public interface Phase extends AutoCloseable {
    /** Ends the run and adds its time to the timer. A second call does nothing. */
    @Override
    void close();
  }

  void addTotalsTo(Map<String, @Nullable Long> totals) {
    long runs = count.sum();
    long wallNanos = wall.sum();
    long cpuNanos = cpu.sum();
    long userNanos = Math.min(user.sum(), cpuNanos);
    boolean split = !cpuMissing && Clocks.resolves(Clocks.USER_TICK, wallNanos, runs);
    String prefix = "time." + name;
    totals.put(prefix + ".count", runs);
    totals.put(
        prefix + ".wall", Clocks.resolves(Clocks.WALL_TICK, wallNanos, runs) ? wallNanos : null);
    totals.put(prefix + ".user", split ? userNanos : null);
    totals.put(prefix + ".sys", split ? cpuNanos - userNanos : null);
  }

  private final class Running implements Phase {
    private final Thread thread = Thread.currentThread();
    private final long userStart = Clocks.user();
    private final long cpuStart = Clocks.cpu();
    private final long wallStart = System.nanoTime();
    private boolean closed;

    @Override
    public void close() {
      if (closed) {
        return;
      }
      closed = true;
      wall.add(System.nanoTime() - wallStart);
      if (cpuStart < 0 || userStart < 0 || !thread.equals(Thread.currentThread())) {
        cpuMissing = true;
      } else {
        cpu.add(Clocks.cpu() - cpuStart);
        user.add(Clocks.user() - userStart);
      }
      count.increment();
    }
  }
}
