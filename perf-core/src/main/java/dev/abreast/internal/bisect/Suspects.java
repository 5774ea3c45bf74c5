package dev.abreast.internal.bisect;

import dev.abreast.internal.model.Change;
import dev.abreast.internal.model.Metric;
import dev.abreast.internal.model.Result;
import dev.abreast.internal.model.Row;
import dev.abreast.internal.model.Subject;
import dev.abreast.internal.model.Verdict;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Chooses what to search for. */
final class Suspects {
  private Suspects() {}

  /** Those of the cases that had a regressed row in an earlier run. */
  static List<Subject> regressedIn(Result earlier, List<Subject> subjects) {
    List<Quantity> regressed =
        earlier.rows().stream()
            .filter(row -> row.verdict() == Verdict.REGRESSED)
            .map(Quantity::new)
            .toList();
    return subjects.stream()
        .filter(subject -> regressed.stream().anyMatch(row -> row.isOf(subject.id())))
        .toList();
  }

  /** The row that slowed most: one of time if there is one, since others mostly follow from it. */
  static Optional<Row> worst(List<Row> rows) {
    return rows.stream()
        .filter(Suspects::slowed)
        .max(
            Comparator.comparing((Row row) -> row.metric().equals(Metric.TIME))
                .thenComparingDouble(
                    row -> row.change() == null ? Double.MAX_VALUE : row.change().value()));
  }

  /**
   * A row over its limit has not slowed for that, and scaling is not one case's. A time that is not
   * gated has no verdict, but can be searched for all the same.
   */
  private static boolean slowed(Row row) {
    Change change = row.change();
    Double low = change == null ? null : change.low();
    boolean surely =
        row.verdict() == null
            ? row.metric().equals(Metric.TIME) && low != null && low > 0
            : row.verdict() == Verdict.REGRESSED;
    return surely && row.excess() > 0 && !row.metric().equals(Metric.SCALING);
  }
}
