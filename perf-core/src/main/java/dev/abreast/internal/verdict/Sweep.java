package dev.abreast.internal.verdict;

import dev.abreast.internal.model.Case;
import dev.abreast.internal.model.Change;
import dev.abreast.internal.model.Evidence;
import dev.abreast.internal.model.Metric;
import dev.abreast.internal.model.Row;
import dev.abreast.internal.model.Totals;
import dev.abreast.internal.model.Words;
import dev.abreast.internal.stats.Estimate;
import dev.abreast.internal.stats.Looks;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.commons.math3.stat.StatUtils;

/** The measured cases that differ only in their thread count, fewest threads first. */
public record Sweep(List<Evidence> cases) {
  /**
   * Throughputs within this share of each other count as the same: counts are not measured abreast.
   */
  private static final double LEVEL = 0.15;

  private static final double COLLAPSE = 0.5;

  /**
   * One side at one thread count.
   *
   * @param cost nanoseconds per operation as one thread sees it
   * @param cpu nanoseconds per operation; NaN where it was not measured
   * @param ops the operations measured, over all forks
   * @param throughput operations per second, over all threads
   * @param speedUp against the sweep's first count
   */
  public record Point(
      int threads,
      double cost,
      double cpu,
      double ops,
      double throughput,
      double speedUp,
      double efficiency) {}

  public static List<Sweep> in(List<Evidence> run) {
    Map<Case, List<Evidence>> byCase =
        run.stream()
            .filter(evidence -> !evidence.candidate().isEmpty())
            .collect(
                Collectors.groupingBy(
                    evidence -> evidence.subject().id().withThreads(1),
                    LinkedHashMap::new,
                    Collectors.toList()));
    return byCase.values().stream()
        .filter(cases -> cases.size() > 1)
        .map(
            cases ->
                new Sweep(cases.stream().sorted(Comparator.comparingInt(Sweep::threads)).toList()))
        .toList();
  }

  public Case id() {
    return cases.get(0).subject().id().withThreads(1);
  }

  /** One side's points, for the counts that it measured. */
  public List<Point> points(Function<Evidence, List<Totals>> side) {
    List<Point> points = new ArrayList<>();
    for (Evidence evidence : cases) {
      List<Totals> forks = side.apply(evidence);
      if (!forks.isEmpty()) {
        int threads = threads(evidence);
        double cost = StatUtils.geometricMean(forks.stream().mapToDouble(Totals::cost).toArray());
        double throughput = threads * 1e9 / cost;
        double speedUp = points.isEmpty() ? 1 : throughput / points.get(0).throughput();
        double growth = points.isEmpty() ? 1 : (double) threads / points.get(0).threads();
        double cpu =
            StatUtils.geometricMean(
                forks.stream().mapToDouble(fork -> fork.value(Metric.CPU)).toArray());
        points.add(
            new Point(
                threads,
                cost,
                cpu,
                forks.stream().mapToDouble(Totals::ops).sum(),
                throughput,
                speedUp,
                speedUp / growth));
      }
    }
    return points;
  }

  /** Says where throughput peaks, and where it collapses. */
  public static String describe(List<Point> points) {
    double best = points.stream().mapToDouble(Point::throughput).max().orElseThrow();
    Point peak =
        points.stream()
            .filter(point -> point.throughput() >= (1 - LEVEL) * best)
            .findFirst()
            .orElseThrow();
    List<Point> beyond = points.subList(points.indexOf(peak) + 1, points.size());
    String at =
        Words.count(peak.threads(), "thread")
            + (peak.equals(points.get(0)) ? "" : " (" + Words.number(peak.speedUp()) + "x)");
    if (beyond.isEmpty()) {
      return "Throughput is still rising at " + at + ".";
    }
    Optional<Point> collapsed =
        beyond.stream()
            .filter(point -> point.throughput() < COLLAPSE * peak.throughput())
            .findFirst();
    Point low =
        collapsed.orElseGet(
            () -> Collections.min(beyond, Comparator.comparingDouble(Point::throughput)));
    double share = low.throughput() / peak.throughput();
    String fall =
        " to "
            + Math.round(100 * share)
            + "% of that at "
            + Words.count(low.threads(), "thread")
            + ".";
    return "Throughput peaks at "
        + at
        + (collapsed.isPresent()
            ? " and collapses" + fall
            : share < 1 - 2 * LEVEL ? " and falls" + fall : " and stays about level.");
  }

  /**
   * For each count, how the speed-up changed between the sides. Positive is worse, as everywhere.
   */
  List<Row> scalingRows(Looks looks) {
    List<Point> before = points(Evidence::baseline);
    List<Point> after = points(Evidence::candidate);
    Evidence first = cases.get(0);
    List<Row> rows = new ArrayList<>();
    for (int i = 0; i < cases.size(); i++) {
      Evidence evidence = cases.get(i);
      int threads = threads(evidence);
      boolean paired = first.pairs() > 0 && evidence.pairs() > 0;
      Change change = null;
      if (paired) {
        Estimate shift =
            i == 0 ? new Estimate(0, 0, 1) : costChange(evidence).minus(costChange(first));
        change =
            new Change(
                Math.expm1(shift.mean()),
                Math.expm1(shift.low(looks.lowRisk())),
                Math.expm1(shift.high(looks.highRisk())));
      }
      Double baseline =
          paired
              ? before.stream()
                  .filter(point -> point.threads() == threads)
                  .findAny()
                  .orElseThrow()
                  .speedUp()
              : null;
      List<String> notes =
          threads(first) == 1
              ? List.of()
              : List.of(
                  "The speed-up is over " + threads(first) + " threads, the fewest measured.");
      rows.add(
          new Row(
              evidence.subject().id(),
              Metric.SCALING,
              "x",
              baseline,
              after.get(i).speedUp(),
              change,
              paired ? evidence.pairs() : 0,
              null,
              evidence.subject().gating().tolerance(),
              0,
              notes));
    }
    return rows;
  }

  private static Estimate costChange(Evidence evidence) {
    return Estimate.of(Series.of(evidence).get(0).pairs(), Looks.TIME_DEVIATION_FLOOR);
  }

  private static int threads(Evidence evidence) {
    return evidence.subject().id().threads();
  }
}
