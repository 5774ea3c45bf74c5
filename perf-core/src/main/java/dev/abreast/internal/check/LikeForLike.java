package dev.abreast.internal.check;

import static java.util.stream.Collectors.joining;

import dev.abreast.internal.measure.Witness;
import dev.abreast.internal.model.Change;
import dev.abreast.internal.model.Evidence;
import dev.abreast.internal.model.Listener;
import dev.abreast.internal.model.Metric;
import dev.abreast.internal.model.Row;
import dev.abreast.internal.model.Words;
import dev.abreast.internal.stats.Looks;
import dev.abreast.internal.verdict.Judge;
import java.util.List;

/**
 * Where a benchmark's own code differs, its row mixes two changes. This gives the figure for the
 * code under test alone. It is a note, and decides nothing.
 */
final class LikeForLike {
  /** Enough for a figure beside a row that passes. One that fails gets a full first look. */
  static final int PAIRS = 3;

  private static final String DIFFERS = "The benchmark's own code differs between the sides. ";

  private LikeForLike() {}

  static Evidence annotate(Evidence evidence, Witness graft, Judge judge, Listener listener) {
    if (evidence.status() != Evidence.Status.PAIRED) {
      return evidence;
    }
    List<Row> failing = judge.rows(evidence).stream().filter(Row::fails).toList();
    int pairs = failing.isEmpty() ? PAIRS : Looks.FIRST;
    graft.extendTo(
        pairs,
        done ->
            listener.progress(
                evidence.subject().id().label()
                    + ", like for like: pair "
                    + (done + 1)
                    + " of "
                    + pairs));
    if (graft.evidence().status() != Evidence.Status.PAIRED) {
      return evidence.withNote(
          DIFFERS
              + "There is no like-for-like figure, since the candidate's benchmark does not run on the baseline's classes.");
    }
    String figures =
        judge.rows(graft.evidence()).stream()
            .filter(row -> row.id().equals(evidence.subject().id()))
            .filter(
                row ->
                    row.metric().equals(Metric.TIME)
                        || failing.stream()
                            .anyMatch(failed -> failed.metric().equals(row.metric())))
            .map(LikeForLike::figure)
            .collect(joining(", "));
    return evidence.withNote(
        DIFFERS
            + "The like-for-like figure, with the candidate's benchmark on the baseline's classes, is "
            + figures
            + " ("
            + pairs
            + " pairs).");
  }

  private static String figure(Row row) {
    Change change = row.change();
    Double before = row.baseline();
    Double after = row.candidate();
    String figure =
        change != null
            ? Words.change(change.value())
            : before == null || after == null
                ? "missing"
                : Words.number(before) + " to " + Words.number(after) + " " + row.unit();
    return figure + " for " + row.metric();
  }
}
