package dev.abreast.internal.doctor;

import dev.abreast.internal.model.Evidence;
import dev.abreast.internal.model.Totals;
import dev.abreast.internal.stats.Estimate;
import dev.abreast.internal.stats.Looks;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * How much a case differs from itself, as standard deviations of the log of a ratio of times.
 *
 * @param paired between the two forks of a pair, which is what a check sees
 * @param backToBack between a fork and one of the next pair, which ran at another time
 */
record Noise(double paired, double backToBack) {
  /** Fewer pairs say next to nothing of their spread. */
  static final int LEAST_PAIRS = 4;

  /** A slowdown counts as caught if a check misses it no more often than this. */
  private static final double MISSES = 0.1;

  /** The least slowdown that a check catches, with the pairs that it gets and their time. */
  record Reach(double slowdown, int pairs, Duration time) {}

  static Optional<Noise> of(Evidence evidence) {
    int pairs = evidence.pairs();
    if (pairs < LEAST_PAIRS) {
      return Optional.empty();
    }
    DoubleStream successive =
        Stream.of(evidence.baseline(), evidence.candidate())
            .flatMapToDouble(
                forks ->
                    DoubleStream.of(
                        logRatios(forks.subList(0, pairs - 1), forks.subList(1, pairs))));
    return Optional.of(
        new Noise(
            deviation(DoubleStream.of(logRatios(evidence.baseline(), evidence.candidate()))),
            deviation(successive)));
  }

  static double[] logRatios(List<Totals> before, List<Totals> after) {
    return IntStream.range(0, before.size())
        .mapToDouble(i -> Math.log(after.get(i).cost() / before.get(i).cost()))
        .toArray();
  }

  /**
   * What a check catches in a time. It never judges on fewer pairs than a regression needs, however
   * long they take. The estimate has to clear both its own margin and the tolerance.
   */
  Reach reach(Duration time, Duration pace, double tolerance, Looks looks) {
    List<Integer> possible =
        Looks.PAIRS.stream().filter(look -> look >= looks.pairsToRegress()).toList();
    int pairs =
        possible.stream()
            .filter(look -> pace.multipliedBy(look).compareTo(time) <= 0)
            .reduce(possible.get(0), Math::max);
    Estimate estimate =
        new Estimate(0, Math.max(paired, Looks.TIME_DEVIATION_FLOOR) / Math.sqrt(pairs), pairs - 1);
    double margin = estimate.margin(looks.lowRisk());
    // A few pairs misjudge their own spread too, which moves the margin from check to check.
    double wobble = Math.hypot(1, margin / estimate.error() / Math.sqrt(2 * estimate.freedom()));
    double luck = estimate.margin(MISSES);
    double least = Math.max(margin + wobble * luck, Math.log1p(tolerance) + luck);
    return new Reach(Math.expm1(least), pairs, pace.multipliedBy(pairs));
  }

  /** The true mean is zero, since both sides are the same code. */
  private static double deviation(DoubleStream logRatios) {
    return Math.sqrt(logRatios.map(value -> value * value).average().orElseThrow());
  }
}
