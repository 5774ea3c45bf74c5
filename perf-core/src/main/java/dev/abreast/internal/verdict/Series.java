package dev.abreast.internal.verdict;

import dev.abreast.internal.model.Benchmark;
import dev.abreast.internal.model.Case;
import dev.abreast.internal.model.Evidence;
import dev.abreast.internal.model.Gating;
import dev.abreast.internal.model.Metric;
import dev.abreast.internal.model.Mode;
import dev.abreast.internal.model.Subject;
import dev.abreast.internal.model.Totals;
import dev.abreast.internal.model.Units;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;
import org.jspecify.annotations.Nullable;

/** One metric of one case, fork by fork. A side that did not measure it in every fork is empty. */
final class Series {
  final Case id;
  final String metric;
  final Gating.Terms terms;
  final double[] baseline;
  final double[] candidate;

  private final Benchmark benchmark;
  private final int threads;

  private Series(
      Evidence evidence, Case id, int threads, String metric, ToDoubleFunction<Totals> value) {
    this.id = id;
    this.metric = metric;
    this.threads = threads;
    this.benchmark = evidence.subject().benchmark();
    this.terms = evidence.subject().gating().terms(metric);
    this.baseline = values(evidence.baseline(), value);
    this.candidate = values(evidence.candidate(), value);
  }

  /** The case's series, time first. */
  static List<Series> of(Evidence evidence) {
    Subject subject = evidence.subject();
    Case id = subject.id();
    List<Totals> forks =
        Stream.concat(evidence.baseline().stream(), evidence.candidate().stream()).toList();
    Set<String> metrics = new LinkedHashSet<>(Metric.ALWAYS);
    forks.stream().flatMap(fork -> fork.metrics().keySet().stream()).sorted().forEach(metrics::add);
    if (!forks.isEmpty()) {
      metrics.addAll(subject.gating().named());
    }
    List<Series> all = new ArrayList<>();
    metrics.forEach(
        metric ->
            all.add(new Series(evidence, id, id.threads(), metric, fork -> fork.value(metric))));
    if (subject.benchmark().members().size() > 1) {
      int groups = id.threads() / subject.benchmark().groupSize();
      subject
          .benchmark()
          .members()
          .forEach(
              (member, threads) ->
                  all.add(
                      new Series(
                          evidence,
                          id.member(member),
                          groups * threads,
                          Metric.TIME,
                          fork -> fork.members().getOrDefault(member, Double.NaN))));
    }
    return all;
  }

  boolean paired() {
    return baseline.length > 0 && candidate.length > 0;
  }

  /** Whether to judge ratios. A duration of zero, such as no system time, has none. */
  boolean byRatio() {
    return Metric.kind(metric) == Metric.Kind.DURATION
        && DoubleStream.concat(DoubleStream.of(baseline), DoubleStream.of(candidate))
            .allMatch(value -> value > 0);
  }

  /** One number for each pair: the log of the ratio, or the difference. */
  double[] pairs() {
    boolean ratio = byRatio();
    return IntStream.range(0, baseline.length)
        .mapToDouble(i -> ratio ? Math.log(candidate[i] / baseline[i]) : candidate[i] - baseline[i])
        .toArray();
  }

  /** The mean that agrees with the pairs' numbers: geometric for ratios. */
  double centre(double[] side) {
    return byRatio() ? StatUtils.geometricMean(side) : StatUtils.mean(side);
  }

  /** A side's figure in the row's unit, or null. */
  @Nullable Double shown(double[] side) {
    if (side.length == 0) {
      return null;
    }
    double unitNanos = (double) benchmark.unit().toNanos(1);
    return isThroughput()
        ? threads * unitNanos / centre(side)
        : centre(side) / (inOwnUnit() ? unitNanos : 1);
  }

  String unit() {
    String own = Units.symbol(benchmark.unit());
    return switch (Metric.kind(metric)) {
      case BYTES -> "B/op";
      case COUNT -> "#/op";
      case DURATION -> isThroughput() ? "ops/" + own : (inOwnUnit() ? own : "ns") + "/op";
    };
  }

  private boolean isThroughput() {
    return metric.equals(Metric.TIME) && id.mode() == Mode.THROUGHPUT;
  }

  private boolean inOwnUnit() {
    return metric.equals(Metric.TIME) || Metric.PERCENTILES.contains(metric);
  }

  private double[] values(List<Totals> forks, ToDoubleFunction<Totals> value) {
    double[] values = forks.stream().mapToDouble(value).toArray();
    if (Metric.kind(metric) == Metric.Kind.BYTES) {
      // A stray allocation by the JVM, spread over millions of calls, is no baseline for a ratio.
      Arrays.setAll(values, i -> Math.rint(values[i] * 100) / 100);
    }
    return DoubleStream.of(values).allMatch(Double::isFinite) ? values : new double[0];
  }
}
