package dev.abreast.internal.report;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.abreast.internal.model.Change;
import dev.abreast.internal.model.Outcome;
import dev.abreast.internal.model.Result;
import dev.abreast.internal.model.Row;
import dev.abreast.internal.model.Verdict;
import dev.abreast.internal.model.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The outcome in words: which rows are at fault, and the command that checks just those again. */
public final class Summary {
  private static final int MOST_NAMED = 20;

  private Summary() {}

  /**
   * Words a result.
   *
   * @param command the goal with the user's own arguments, which the narrowing ones replace or
   *     follow
   */
  public static String of(Result result, List<String> command) {
    List<Row> rows = RowTable.shown(result.rows());
    if (result.outcome() == Outcome.PASSED) {
      return passed(result, rows);
    }
    boolean failed = result.outcome() == Outcome.FAILED;
    List<Row> culprits =
        rows.stream()
            .filter(row -> failed ? row.fails() : row.verdict() == Verdict.INCONCLUSIVE)
            .toList();
    if (culprits.isEmpty()) {
      return failed
          ? "Failed: every case is broken, so nothing was measured. Mend them; the notes above say what they throw."
          : "Inconclusive: no case could be compared with the baseline. The notes above say why.";
    }
    List<String> lines =
        new ArrayList<>(List.of((failed ? "Failed: " : "Inconclusive: ") + tally(culprits) + "."));
    Function<Row, String> labels = RowTable.labels(result.rows());
    culprits.stream()
        .limit(MOST_NAMED)
        .forEach(row -> lines.add("  " + Text.plain(labels.apply(row) + ": " + fault(row))));
    if (culprits.size() > MOST_NAMED) {
      lines.add("  and " + (culprits.size() - MOST_NAMED) + " more");
    }
    lines.add("To check just " + (culprits.size() == 1 ? "this" : "these") + " again:");
    lines.add("  " + Recheck.command(result, culprits, command));
    return String.join("\n", lines);
  }

  private static String passed(Result result, List<Row> rows) {
    List<Row> judged = rows.stream().filter(row -> row.verdict() != null).toList();
    if (judged.isEmpty()) {
      return "Measured " + Words.count(result.evidence().size(), "case") + "; no row is gated.";
    }
    boolean same =
        judged.stream()
            .allMatch(row -> row.verdict() == Verdict.UNCHANGED && row.candidate() == null);
    return "Passed: "
        + tally(judged)
        + "."
        + (same
            ? " Nothing that the benchmarks depend on differs; -Dperf.force measures anyway."
            : "");
  }

  private static String tally(List<Row> rows) {
    Map<Verdict, Long> counts =
        rows.stream()
            .collect(
                Collectors.groupingBy(
                    row -> requireNonNull(row.verdict()), TreeMap::new, Collectors.counting()));
    return counts.entrySet().stream()
        .map(
            count ->
                Words.count(count.getValue(), "row")
                    + (count.getKey() == Verdict.ERROR ? " in " : " ")
                    + count.getKey().label())
        .collect(joining(", "));
  }

  private static String fault(Row row) {
    if (row.verdict() != Verdict.REGRESSED) {
      return row.notes().isEmpty() ? "" : row.notes().get(row.notes().size() - 1);
    }
    Change change = row.change();
    String now = Text.figure(row.candidate(), row.unit());
    if (row.excess() <= 0) {
      return now + ", over its limit";
    }
    String figures = Text.figure(row.baseline(), row.unit()) + " to " + now;
    return change == null
        ? figures
        : figures
            + " ("
            + Words.change(change.value())
            + ", tolerance "
            + Words.percent(row.tolerance())
            + ")";
  }
}
