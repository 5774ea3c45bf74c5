package dev.abreast.internal.stats;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.StatUtils;

/** A mean with its standard error. With no degrees of freedom it has no bounds. */
public record Estimate(double mean, double error, double freedom) {
  /** Estimates the mean of independent values, whose standard deviation is at least the floor. */
  public static Estimate of(double[] values, double floor) {
    double deviation = Math.max(floor, Math.sqrt(StatUtils.variance(values)));
    return new Estimate(
        StatUtils.mean(values), deviation / Math.sqrt(values.length), values.length - 1);
  }

  /** The difference from an independent estimate, with Welch and Satterthwaite's freedom. */
  public Estimate minus(Estimate other) {
    double mine = error * error;
    double theirs = other.error * other.error;
    double pooled =
        bounded() && other.bounded()
            ? (mine + theirs)
                * (mine + theirs)
                / (mine * mine / freedom + theirs * theirs / other.freedom)
            : 0;
    return new Estimate(mean - other.mean, Math.sqrt(mine + theirs), pooled);
  }

  public boolean bounded() {
    return freedom > 0;
  }

  /** A bound that lies above the true mean with this probability. */
  public double low(double risk) {
    return mean - margin(risk);
  }

  /** A bound that lies below the true mean with this probability. */
  public double high(double risk) {
    return mean + margin(risk);
  }

  /** How many values like these would make the margin at this risk as small as a distance. */
  public double valuesFor(double distance, double risk) {
    return (freedom + 1) * Math.pow(margin(risk) / distance, 2);
  }

  public double margin(double risk) {
    return bounded() ? error * Quantiles.student(freedom, risk) : Double.POSITIVE_INFINITY;
  }

  /** Each quantile takes a root search, and a run asks for the same few again and again. */
  private static final class Quantiles {
    private static final Map<List<Double>, Double> KNOWN = new ConcurrentHashMap<>();

    static double student(double freedom, double risk) {
      return KNOWN.computeIfAbsent(
          List.of(freedom, risk),
          key -> -new TDistribution(null, freedom).inverseCumulativeProbability(risk));
    }
  }
}
