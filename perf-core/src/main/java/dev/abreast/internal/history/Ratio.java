package dev.abreast.internal.history;

import dev.abreast.internal.model.Evidence;
import dev.abreast.internal.model.Totals;
import dev.abreast.internal.stats.Estimate;
import dev.abreast.internal.stats.Looks;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * The log of the candidate's cost over the baseline's, from one check's pairs or a chain of checks.
 *
 * @param variance of the estimate; zero where no pairs ran
 * @param freedom the degrees of freedom of that variance
 */
record Ratio(double log, double variance, double freedom) {
  static final Ratio IDENTICAL = new Ratio(0, 0, 0);

  /** Beyond this Student's bounds hardly change, and each new count costs a root search. */
  private static final double MOST_FREEDOM = 200;

  /** The ratio of a case's time, if it was compared. One pair has no error, and does not count. */
  static Optional<Ratio> of(Evidence.Status status, List<Totals> baseline, List<Totals> candidate) {
    if (status == Evidence.Status.UNCHANGED) {
      return Optional.of(IDENTICAL);
    }
    if (status != Evidence.Status.PAIRED || baseline.size() < 2) {
      return Optional.empty();
    }
    double[] pairs = new double[baseline.size()];
    Arrays.setAll(pairs, i -> Math.log(candidate.get(i).cost() / baseline.get(i).cost()));
    Estimate estimate = Estimate.of(pairs, Looks.TIME_DEVIATION_FLOOR);
    return Double.isFinite(estimate.mean())
        ? Optional.of(
            new Ratio(estimate.mean(), estimate.error() * estimate.error(), estimate.freedom()))
        : Optional.empty();
  }

  boolean measured() {
    return variance > 0;
  }

  /** This change followed by another, with Welch and Satterthwaite's freedom. */
  Ratio then(Ratio other) {
    if (!measured() || !other.measured()) {
      return measured() ? this : other;
    }
    double sum = variance + other.variance;
    return new Ratio(
        log + other.log,
        sum,
        sum
            * sum
            / (variance * variance / freedom + other.variance * other.variance / other.freedom));
  }

  Estimate estimate() {
    return new Estimate(log, Math.sqrt(variance), Math.floor(Math.min(MOST_FREEDOM, freedom)));
  }
}
