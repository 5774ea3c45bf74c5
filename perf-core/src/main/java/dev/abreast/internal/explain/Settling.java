package dev.abreast.internal.explain;

import dev.abreast.internal.model.Benchmark;
import dev.abreast.internal.model.Evidence;
import dev.abreast.internal.model.Subject;
import dev.abreast.internal.model.Warmup;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.apache.commons.math3.stat.StatUtils;

/**
 * Shortens the warm-up of the forks that follow a pilot. The pilot waits for the JIT to go quiet,
 * which the recorder's own code keeps busy long after the benchmark is steady.
 */
final class Settling {
  private static final double LEAST_SECONDS = 1;

  /** A cost within this factor of the last has settled. */
  private static final double CLOSE = 1.05;

  /** Another fork may be this much later than the pilot's. */
  private static final double MARGIN = 1.5;

  private Settling() {}

  /** The pilot's case with fixed times, unless that would save nothing. */
  static Optional<Subject> after(Evidence pilot) {
    Subject subject = pilot.subject();
    List<Warmup.Point> baseline = pilot.warmup().baseline();
    List<Warmup.Point> candidate = pilot.warmup().candidate();
    if (pilot.status() != Evidence.Status.PAIRED
        || pilot.alternate()
        || subject.warmup() != null
        || baseline.isEmpty()
        || candidate.isEmpty()) {
      return Optional.empty();
    }
    double seconds =
        Math.max(LEAST_SECONDS, MARGIN * Math.max(settled(baseline), settled(candidate)));
    if (seconds >= candidate.get(candidate.size() - 1).seconds()) {
      return Optional.empty();
    }
    Duration measured =
        Duration.ofNanos(
            (long)
                (Math.min(pilot.baseline().get(0).nanos(), pilot.candidate().get(0).nanos())
                    / subject.id().threads()));
    // With fixtures around each call, or slices fixed by them, the measured time is not the fork's.
    Benchmark.Fixtures fixtures = subject.benchmark().fixtures();
    Duration forkTime =
        subject.forkTime() != null || fixtures.invocation() || fixtures.iteration()
            ? subject.forkTime()
            : measured;
    return Optional.of(
        new Subject(
            subject.id(),
            subject.benchmark(),
            subject.gating(),
            Duration.ofNanos((long) (1e9 * seconds)),
            forkTime));
  }

  /** When the first quarter of the curve began that cost no more than the last. */
  private static double settled(List<Warmup.Point> curve) {
    double[] costs = curve.stream().mapToDouble(Warmup.Point::cost).toArray();
    int quarter = Math.max(1, costs.length / 4);
    double last = StatUtils.mean(costs, costs.length - quarter, quarter);
    int start = 0;
    while (StatUtils.mean(costs, start, quarter) > CLOSE * last) {
      start++;
    }
    return curve.get(start).seconds();
  }
}
