package dev.abreast.internal.verdict;

import dev.abreast.internal.model.Evidence;
import dev.abreast.internal.model.Evidence.Status;
import dev.abreast.internal.model.Outcome;
import dev.abreast.internal.model.Row;
import dev.abreast.internal.model.Verdict;
import java.util.ArrayList;
import java.util.List;

/** A whole run's rows and outcome. */
public record Verdicts(List<Row> rows, Outcome outcome) {
  /**
   * Judges a run.
   *
   * @param hasBaseline whether there was something to compare with
   * @param complete false while measuring goes on; such a run has not passed
   */
  public static Verdicts of(List<Evidence> run, boolean hasBaseline, boolean complete) {
    Judge judge = Judge.of(run);
    List<Row> rows = new ArrayList<>();
    run.forEach(evidence -> rows.addAll(judge.rows(evidence)));
    Sweep.in(run).forEach(sweep -> rows.addAll(sweep.scalingRows(judge.looks())));
    List<Status> present =
        run.stream().map(Evidence::status).filter(status -> status != Status.REMOVED).toList();
    if (rows.stream().anyMatch(Row::fails)
        || (!present.isEmpty() && present.stream().allMatch(Status.BROKEN::equals))) {
      return new Verdicts(rows, Outcome.FAILED);
    }
    boolean compared = present.contains(Status.PAIRED) || present.contains(Status.UNCHANGED);
    boolean undecided =
        !complete
            || (hasBaseline && !compared)
            || rows.stream().anyMatch(row -> row.verdict() == Verdict.INCONCLUSIVE);
    return new Verdicts(rows, undecided ? Outcome.INCONCLUSIVE : Outcome.PASSED);
  }
}
