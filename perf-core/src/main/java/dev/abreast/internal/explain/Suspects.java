package dev.abreast.internal.explain;

import dev.abreast.internal.model.Baseline;
import dev.abreast.internal.model.Case;
import dev.abreast.internal.model.Commit;
import dev.abreast.internal.model.Result;
import dev.abreast.internal.model.Row;
import dev.abreast.internal.model.Verdict;
import dev.abreast.internal.store.SavedRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * The cases that the last comparison found slower, and what it compared them with.
 *
 * @param why completes "the cases that"
 */
public record Suspects(List<Case> cases, Commit baseline, String why) {
  /** The key, in its environment, by which a profiled run is known. */
  public static final String PROFILER = "profiler";

  /**
   * Finds them in the last result. Explaining replaces that, so a copy is kept for the next time.
   *
   * @param copy a file that outlives the results
   */
  public static Optional<Suspects> recall(Optional<Result> last, Path copy) throws IOException {
    Optional<Result> judged =
        last.filter(
            result -> result.baseline() != null && !result.environment().containsKey(PROFILER));
    if (judged.isPresent()) {
      new SavedRun(judged.get(), List.of()).write(copy);
      return in(judged.get());
    }
    return Files.exists(copy) ? in(SavedRun.read(copy).result()) : Optional.empty();
  }

  private static Optional<Suspects> in(Result result) {
    return among(result, row -> row.verdict() == Verdict.REGRESSED, "last regressed")
        .or(() -> among(result, Row::suspicious, "were last undecided and above the tolerance"));
  }

  private static Optional<Suspects> among(Result result, Predicate<Row> wanted, String why) {
    List<Case> cases =
        result.rows().stream()
            .filter(wanted)
            .map(Row::id)
            .map(id -> new Case(id.module(), id.group(), id.params(), id.threads(), id.mode()))
            .distinct()
            .toList();
    Baseline baseline = result.baseline();
    return cases.isEmpty() || baseline == null
        ? Optional.empty()
        : Optional.of(new Suspects(cases, baseline.commit(), why));
  }
}
