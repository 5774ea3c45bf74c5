package dev.abreast.internal.report;

import static java.util.stream.Collectors.joining;

import dev.abreast.internal.model.Case;
import dev.abreast.internal.model.Change;
import dev.abreast.internal.model.Metric;
import dev.abreast.internal.model.Row;
import dev.abreast.internal.model.Verdict;
import dev.abreast.internal.model.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A run's rows as one table, worst first, with their notes as footnotes. */
public final class RowTable {
  private static final List<String> ONLY_IN_JSON = List.of(Metric.CPU_USER, Metric.CPU_SYS);

  /** Rows that need attention, then the times, then the rest by case. */
  private static final Comparator<Row> WORST_FIRST =
      Comparator.comparingInt(RowTable::rank)
          .thenComparingDouble(
              row -> {
                Change change = row.change();
                return change == null || rank(row) > Verdict.values().length ? 0 : -change.value();
              });

  private RowTable() {}

  public static List<String> lines(List<Row> rows) {
    Function<Row, String> labels = labels(rows);
    List<String> footnotes = new ArrayList<>();
    Table table = new Table("", ">baseline", ">candidate", ">change", ">range", ">pairs", "");
    for (Row row : shown(rows)) {
      Change change = row.change();
      Verdict verdict = row.verdict();
      row.notes().stream().filter(note -> !footnotes.contains(note)).forEach(footnotes::add);
      String marks =
          row.notes().stream()
              .map(note -> " [" + (footnotes.indexOf(note) + 1) + "]")
              .collect(joining());
      table.add(
          labels.apply(row),
          Text.figure(row.baseline(), row.unit()),
          Text.figure(row.candidate(), row.unit()),
          change == null ? "" : Words.change(change.value()),
          range(change),
          row.pairs() == 0 ? "" : "" + row.pairs(),
          ((verdict == null ? "" : verdict.label()) + marks).strip());
    }
    List<String> lines = new ArrayList<>(table.lines());
    lines.removeIf(String::isEmpty);
    if (!footnotes.isEmpty()) {
      lines.add("");
    }
    for (int i = 0; i < footnotes.size(); i++) {
      lines.add("[" + (i + 1) + "] " + Text.plain(footnotes.get(i)));
    }
    return lines;
  }

  /** The rows worth a line. A case with no figures gets one, for all its metrics. */
  static List<Row> shown(List<Row> rows) {
    Set<Case> measured =
        rows.stream()
            .filter(row -> row.candidate() != null)
            .map(Row::id)
            .collect(Collectors.toSet());
    Stream<Row> shown =
        rows.stream()
            .filter(
                row ->
                    measured.contains(row.id())
                        || (row.metric().equals(Metric.TIME)
                            && row.id().benchmark().equals(row.id().group())))
            .filter(row -> row.verdict() != null || !ONLY_IN_JSON.contains(row.metric()))
            .filter(
                row ->
                    !row.metric().equals(Metric.SCALING)
                        || (row.change() != null && row.id().threads() > 1));
    return (rows.stream().allMatch(row -> row.verdict() == null)
            ? shown
            : shown.sorted(WORST_FIRST))
        .toList();
  }

  /**
   * Labels that add the mode, the package or the module only where rows would otherwise read the
   * same.
   */
  static Function<Row, String> labels(List<Row> rows) {
    Map<String, List<Case>> alike =
        rows.stream().map(Row::id).distinct().collect(Collectors.groupingBy(Case::label));
    return row -> {
      Case id = row.id();
      List<Case> twins = alike.getOrDefault(id.label(), List.of());
      String mode =
          twins.stream().anyMatch(twin -> twin.mode() != id.mode())
              ? " (" + id.mode().label() + ")"
              : "";
      String place =
          twins.stream().anyMatch(twin -> !twin.benchmark().equals(id.benchmark()))
              ? " (" + id.benchmark() + ")"
              : twins.stream().anyMatch(twin -> !twin.module().equals(id.module()))
                  ? " (in " + id.module() + ")"
                  : "";
      return row.label() + mode + place;
    };
  }

  private static int rank(Row row) {
    Verdict verdict = row.verdict();
    boolean striking = verdict != null && verdict.compareTo(Verdict.IMPROVED) <= 0;
    if (striking || row.metric().equals(Metric.TIME)) {
      return verdict == null ? Verdict.values().length : List.of(Verdict.values()).indexOf(verdict);
    }
    return Verdict.values().length + 1;
  }

  private static String range(@Nullable Change change) {
    Double low = change == null ? null : change.low();
    Double high = change == null ? null : change.high();
    return low == null || high == null
        ? ""
        : Words.change(low) + " to " + String.format(Locale.ROOT, "%6s", Words.change(high));
  }
}
