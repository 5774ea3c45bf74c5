package dev.abreast.internal.report;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.abreast.internal.accept.Suggestion;
import dev.abreast.internal.accept.Trailer;
import dev.abreast.internal.model.Acceptance;
import dev.abreast.internal.model.Baseline;
import dev.abreast.internal.model.Candidate;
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
import java.util.stream.Stream;

/** The outcome in words: which rows are at fault, and what to do about them. */
public final class Summary {
  private static final int MOST_NAMED = 20;

  private static final String CHECK = "perf:check";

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
    if (command.contains(CHECK)) {
      lines.addAll(explanation(result, culprits, command));
      lines.addAll(acceptance(result));
    }
    return String.join("\n", lines);
  }

  /** Profiling takes both sides, however they were compared. */
  private static List<String> explanation(Result result, List<Row> culprits, List<String> command) {
    List<Row> slower =
        culprits.stream()
            .filter(row -> row.verdict() == Verdict.REGRESSED && row.excess() > 0)
            .toList();
    List<String> explain =
        command.stream()
            .filter(word -> !word.matches("(?i)-Dperf[.](method=stored|failOn=.*|runNoise=.*)"))
            .map(word -> word.equals(CHECK) ? "perf:explain" : word)
            .toList();
    return slower.isEmpty()
        ? List.of()
        : List.of(
            "To see which methods are at fault:", "  " + Recheck.command(result, slower, explain));
  }

  /**
   * No commit comes after a baseline that is the candidate itself, as when two JDKs are compared.
   */
  private static List<String> acceptance(Result result) {
    Baseline baseline = result.baseline();
    Candidate candidate = result.candidate();
    List<Acceptance> trailers = Suggestion.of(result.rows());
    if (trailers.isEmpty()
        || baseline == null
        || candidate == null
        || (!candidate.dirty() && baseline.commit().equals(candidate.head()))) {
      return List.of();
    }
    String heading =
        trailers.size() == 1
            ? "If it is deliberate, put this line in a commit message, with your reason at its end:"
            : "If they are deliberate, put these lines in a commit message, with your reason at the end of each:";
    return Stream.concat(
            Stream.of(heading), trailers.stream().map(each -> "  " + Trailer.write(each)))
        .toList();
  }

  private static String passed(Result result, List<Row> rows) {
    List<Row> judged = rows.stream().filter(row -> row.verdict() != null).toList();
    if (result.rows().isEmpty()) {
      return "Nothing to measure: this shard has no cases.";
    }
    if (judged.isEmpty()) {
      long cases =
          result.rows().stream()
              .map(Row::id)
              .filter(id -> id.benchmark().equals(id.group()))
              .distinct()
              .count();
      return "Measured " + Words.count(cases, "case") + "; no row is gated.";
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
