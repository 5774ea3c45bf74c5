package dev.abreast.internal.report.html;

import dev.abreast.internal.model.Change;
import dev.abreast.internal.model.Metric;
import dev.abreast.internal.model.Row;
import dev.abreast.internal.model.Verdict;
import dev.abreast.internal.model.Words;
import dev.abreast.internal.report.Cells;
import dev.abreast.internal.report.RowTable;
import dev.abreast.internal.report.Text;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The worst row in words.
 *
 * @param claim what happened to the case
 * @param grounds how sure that is
 */
record Lead(String label, String claim, String grounds) {
  /**
   * Null for a row whose verdict does not rest on a relative change, such as an error or a broken
   * limit.
   */
  static @Nullable Lead of(Row row, List<Row> all) {
    Change change = row.change();
    Double low = change == null ? null : change.low();
    Double high = change == null ? null : change.high();
    if (change == null || low == null || high == null || (row.fails() && row.excess() <= 0)) {
      return null;
    }
    Cells cells = Cells.of(row);
    String range =
        Words.change(low).equals(Words.change(high))
            ? "The change is " + cells.change() + " with no visible spread"
            : "The change lies between " + Words.change(low) + " and " + Words.change(high);
    return new Lead(
        Text.plain(RowTable.caseLabels(all).apply(row.id())),
        claim(row, change.value()) + ": " + cells.baseline() + " to " + cells.candidate() + ".",
        range
            + (row.pairs() > 0
                ? ", going by " + Words.count(row.pairs(), "pair") + " of forks"
                : "")
            + ". The tolerance is "
            + Words.percent(row.tolerance())
            + ".");
  }

  private static String claim(Row row, double change) {
    UnaryOperator<String> verb =
        word -> row.verdict() == Verdict.INCONCLUSIVE ? "may " + word + " " : word + "s ";
    String amount = Words.change(change).substring(1) + (change < 0 ? " less" : " more");
    return switch (row.metric()) {
      case Metric.TIME -> verb.apply("take") + amount + " time";
      case Metric.ALLOC -> verb.apply("allocate") + amount;
      default -> verb.apply("cost") + amount + " in " + row.metric();
    };
  }
}
