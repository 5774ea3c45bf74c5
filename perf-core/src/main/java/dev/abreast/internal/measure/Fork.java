package dev.abreast.internal.measure;

import dev.abreast.internal.model.Totals;
import java.time.Duration;

/** One fresh JVM that runs one case, a slice at a time. The only door to the clock. */
public interface Fork extends AutoCloseable {
  /** What a slice is for. */
  enum Step {
    WARM_UP,
    MEASURE,
    /** Measured, and followed by the trial's teardown. */
    LAST
  }

  /**
   * One slice's figures, in nanoseconds.
   *
   * @param busy from the first call to the last
   * @param nanos with {@code ops}, gives the cost
   * @param jit the compiler's time since the JVM started
   */
  record Slice(double busy, double nanos, double ops, double jit) {}

  /**
   * A fork's result.
   *
   * @param waiting the share of its work that it did between its turns
   */
  record Finished(Totals totals, double waiting) {}

  void awaitReady(Duration patience) throws ForkFailed;

  /** Runs a slice, and gives up if it overruns by more than the patience. */
  Slice run(Duration length, Step step, Duration patience) throws ForkFailed;

  /** The result, once the last slice has run. */
  Finished finished();

  @Override
  void close();
}
