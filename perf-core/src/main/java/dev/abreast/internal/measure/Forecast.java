package dev.abreast.internal.measure;

import dev.abreast.internal.model.Mode;
import dev.abreast.internal.model.Subject;
import java.time.Duration;
import java.util.Objects;

/** How long a case is likely to take, before anything has been measured. */
public final class Forecast {
  /** Within a factor of two of what most cases need, which is 6 to 24 pairs. */
  public static final int TYPICAL_PAIRS = 11;

  private static final Duration JVM_START = Duration.ofMillis(350);
  private static final Duration TYPICAL_WARMUP = Duration.ofMillis(1200);

  /** The warm-up, and the measuring time, of a fork that takes the usual {@link Shortcut}. */
  private static final Duration BRISK = Duration.ofMillis(570);

  private static final Duration TYPICAL_SHOT = Duration.ofMillis(50);

  private Forecast() {}

  /** The time of one fork, from the annotations and settings alone. */
  public static Duration fork(Subject subject, int cores) {
    if (subject.id().mode() == Mode.SINGLE_SHOT) {
      Plan.Shots shots = Plan.Shots.of(subject.benchmark());
      return JVM_START.plus(TYPICAL_SHOT.multipliedBy(shots.warmups() + (long) shots.shots()));
    }
    Duration slice = Pilot.firstSlice(subject, cores);
    boolean brisk = slice.equals(Pilot.SLICE);
    int warmups =
        Plan.roundsFor(
            Objects.requireNonNullElse(subject.warmup(), brisk ? BRISK : TYPICAL_WARMUP), slice);
    int rounds =
        subject.forkTime() == null
            ? Math.max(2, Plan.roundsFor(brisk ? BRISK : Pilot.FORK_TIME, slice))
            : Plan.roundsFor(subject.forkTime(), slice);
    // Threads that share cores spend about as long again waiting for one another.
    return JVM_START.plus(
        slice.multipliedBy((warmups + (long) rounds) * (subject.id().threads() > cores ? 2 : 1)));
  }
}
