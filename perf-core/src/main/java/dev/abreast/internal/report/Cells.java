package dev.abreast.internal.report;

import dev.abreast.internal.model.Change;
import dev.abreast.internal.model.Row;
import dev.abreast.internal.model.Verdict;
import dev.abreast.internal.model.Words;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A row's figures as people read them. What is missing is empty. */
public record Cells(
    String baseline, String candidate, String change, String range, String pairs, String verdict) {
  public static Cells of(Row row) {
    Change change = row.change();
    Verdict verdict = row.verdict();
    return new Cells(
        Text.figure(row.baseline(), row.unit()),
        Text.figure(row.candidate(), row.unit()),
        change == null ? "" : Words.change(change.value()),
        range(change),
        row.pairs() == 0 ? "" : "" + row.pairs(),
        verdict == null ? "" : verdict.label());
  }

  private static String range(@Nullable Change change) {
    Double low = change == null ? null : change.low();
    Double high = change == null ? null : change.high();
    return low == null || high == null
        ? ""
        : Words.change(low) + " to " + String.format(Locale.ROOT, "%6s", Words.change(high));
  }
}
