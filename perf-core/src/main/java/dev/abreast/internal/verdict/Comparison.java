package dev.abreast.internal.verdict;

import dev.abreast.internal.model.Change;
import dev.abreast.internal.model.Metric;
import dev.abreast.internal.model.Verdict;
import dev.abreast.internal.model.Words;
import dev.abreast.internal.stats.Estimate;
import dev.abreast.internal.stats.Looks;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The rule for one paired row. It works on logs of ratios or on differences, whichever the series
 * has.
 */
final class Comparison {
  /** Allocation must grow by more than this many bytes to regress. */
  private static final double ALLOC_FLOOR = 8.05;

  /**
   * A count that is not the same in every pair depends on where the forks stopped, by about this
   * share.
   */
  private static final double COUNT_JITTER = 1e-3;

  private static final double ROUNDING = 1e-9;

  private final Series series;
  private final Looks looks;
  private final Estimate estimate;
  private final double base;
  private final double slower;
  private final double quicker;

  Comparison(Series series, Looks looks) {
    this.series = series;
    this.looks = looks;
    this.estimate = Estimate.of(series.pairs(), series.byRatio() ? Looks.TIME_DEVIATION_FLOOR : 0);
    this.base = series.centre(series.baseline);
    double tolerance = series.terms.tolerance();
    if (series.byRatio()) {
      slower = Math.log1p(tolerance);
      quicker = Math.log1p(-Math.min(1, tolerance));
    } else {
      double jitter = estimate.error() > ROUNDING * Math.abs(base) ? COUNT_JITTER : ROUNDING;
      double floor =
          Metric.kind(series.metric) == Metric.Kind.BYTES
              ? ALLOC_FLOOR
              : Math.max(jitter * Math.abs(base), Double.MIN_NORMAL);
      slower = Math.max(tolerance * Math.abs(base), floor);
      quicker = -slower;
    }
  }

  Verdict verdict() {
    if (low() > 0 && estimate.mean() > slower) {
      return series.baseline.length >= looks.pairsToRegress()
          ? Verdict.REGRESSED
          : Verdict.INCONCLUSIVE;
    }
    if (high() < 0 && estimate.mean() < quicker) {
      return Verdict.IMPROVED;
    }
    return high() < slower ? Verdict.OK : Verdict.INCONCLUSIVE;
  }

  /** Whether the estimate is a gain beyond the tolerance, proven or not. */
  boolean looksBetter() {
    return estimate.mean() < quicker;
  }

  /** Null with a baseline of zero. */
  @Nullable Change change() {
    if (!series.byRatio() && base == 0) {
      return null;
    }
    boolean bounded = estimate.bounded();
    return new Change(
        share(estimate.mean()), bounded ? share(low()) : null, bounded ? share(high()) : null);
  }

  double excess() {
    // A count with a baseline of zero has nothing to be a share of, so it stands for itself.
    double scale = series.byRatio() ? 1 : Math.max(Math.abs(base), slower);
    return (estimate.mean() - slower) / (scale > Double.MIN_NORMAL ? scale : 1);
  }

  /** The least slowdown that these pairs would have called one. */
  String detectable() {
    return amount(Math.max(slower, estimate.margin(looks.lowRisk())));
  }

  /** What an undecided row did show, and what a verdict would take. */
  String doubt(Duration perPair) {
    int pairs = series.baseline.length;
    double needed =
        estimate.mean() > slower
            ? Math.max(looks.pairsToRegress(), estimate.valuesFor(estimate.mean(), looks.lowRisk()))
            : estimate.valuesFor(slower - estimate.mean(), looks.highRisk());
    int most = Looks.PAIRS.get(Looks.PAIRS.size() - 1);
    String shown = "Rules out more than " + amount(high()) + ", but not the tolerance. ";
    if (pairs >= most || needed > 10 * most) {
      return shown
          + "It lies too near the tolerance for this machine's noise: raise perf.forkTime, or widen its tolerance.";
    }
    long wanted = Math.max(Looks.after(pairs).orElse(most), (long) Math.ceil(needed));
    return shown
        + "A verdict would need about "
        + wanted
        + " pairs, or "
        + Words.duration(perPair.multipliedBy(wanted))
        + (wanted > most
            ? ", and a case gets " + most + " at most: raise perf.forkTime."
            : ": raise perf.budget.");
  }

  private String amount(double value) {
    return series.byRatio()
        ? Words.change(share(value))
        : "+" + Words.number(value) + " " + series.unit();
  }

  private double share(double value) {
    return series.byRatio() ? Math.expm1(value) : value / Math.abs(base);
  }

  private double low() {
    return estimate.low(looks.lowRisk());
  }

  private double high() {
    return estimate.high(looks.highRisk());
  }
}
