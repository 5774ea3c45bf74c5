package dev.abreast.internal.check;

import dev.abreast.internal.model.Baseline;
import dev.abreast.internal.model.Case;
import dev.abreast.internal.model.Commit;
import dev.abreast.internal.model.Evidence;
import dev.abreast.internal.model.Problem;
import dev.abreast.internal.model.Reading;
import dev.abreast.internal.model.Readings;
import dev.abreast.internal.model.Words;
import dev.abreast.internal.store.Archive;
import dev.abreast.internal.store.Records;
import dev.abreast.internal.store.StoredRun;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The records that stand in for a baseline which is not built. */
final class StoredFigures {
  /** How many commits are searched for a record. */
  private static final int DEEPEST = 1000;

  /** So many records are enough to fill in cases and to learn the machine's noise. */
  private static final int MOST_RECORDS = 100;

  /**
   * One record's figures.
   *
   * @param commit where it lies on the baseline's first parents
   */
  record Source(Commit commit, Readings readings) {}

  private final Baseline chosen;
  private final List<Source> sources = new ArrayList<>();
  private final List<Readings> history = new ArrayList<>();
  private final List<Commit> lookedAt = new ArrayList<>();

  /**
   * Searches the baseline and its first parents. A baseline that the user named is left only for
   * the cases that its record calls unchanged.
   */
  StoredFigures(Records records, Baseline chosen) {
    this.chosen = chosen;
    try (Archive archive = records.along(chosen.commit())) {
      Map<Integer, Predicate<Case>> wanted = new HashMap<>(Map.of(0, id -> true));
      int deepest = Math.min(DEEPEST, archive.size());
      for (int depth = 0;
          depth < deepest && (sources.isEmpty() || history.size() < MOST_RECORDS);
          depth++) {
        Predicate<Case> cases = chosen.automatic() ? id -> true : wanted.get(depth);
        List<StoredRun> runs = new ArrayList<>(archive.runs(depth, Archive.Detail.ALL));
        Collections.reverse(runs);
        runs.stream()
            .map(StoredRun::readings)
            .filter(run -> !run.all().isEmpty())
            .forEach(history::add);
        if (cases != null) {
          take(archive.commit(depth), runs, cases);
          for (StoredRun run : runs) {
            StoredRun.Against before = run.baseline();
            OptionalInt at = before == null ? OptionalInt.empty() : archive.depthOf(before, depth);
            unchanged(run, cases)
                .ifPresent(same -> at.ifPresent(older -> wanted.merge(older, same, Predicate::or)));
          }
        }
      }
    }
    Collections.reverse(history);
    if (sources.isEmpty()) {
      throw new Problem(noRecord());
    }
  }

  /** The commit of the nearest record, and why it is the baseline. */
  Baseline baseline() {
    Commit nearest = sources.get(0).commit();
    return nearest.equals(chosen.commit())
        ? chosen
        : new Baseline(
            nearest,
            "the nearest record before " + chosen.commit().shortId() + ", " + chosen.reason(),
            chosen.automatic());
  }

  /** The nearest first, and on one commit the latest first. */
  List<Source> sources() {
    return sources;
  }

  /** Every record that was read, oldest first. */
  List<Readings> history() {
    return history;
  }

  private void take(Commit commit, List<StoredRun> runs, Predicate<Case> cases) {
    lookedAt.add(commit);
    for (StoredRun run : runs) {
      List<Reading> figures =
          run.readings().all().stream().filter(each -> cases.test(each.id())).toList();
      if (!figures.isEmpty()) {
        sources.add(new Source(commit, new Readings(figures, run.environment())));
      }
    }
  }

  /** By benchmark, since an imported record names neither modules nor, at times, threads. */
  private static Optional<Predicate<Case>> unchanged(StoredRun run, Predicate<Case> among) {
    Set<String> same =
        run.cases().stream()
            .filter(each -> each.status() == Evidence.Status.UNCHANGED && among.test(each.id()))
            .map(each -> each.id().benchmark())
            .collect(Collectors.toSet());
    return same.isEmpty() ? Optional.empty() : Optional.of(id -> same.contains(id.group()));
  }

  private String noRecord() {
    String commit = chosen.commit().shortId();
    return "perf.method=stored found no record with figures. It looked at "
        + Words.count(lookedAt.size(), "commit")
        + ": "
        + Words.some(lookedAt.stream().map(Commit::shortId).toList())
        + (lookedAt.size() > 3 ? ", back to " + lookedAt.get(lookedAt.size() - 1).shortId() : "")
        + ". To make one, check out "
        + commit
        + " and run mvn perf:run there with a clean tree; or import JMH's results with mvn perf:import -Dperf.file=<file> -Dperf.commit="
        + commit
        + "; or fetch your team's with mvn perf:sync. Without perf.method=stored, no record is needed.";
  }
}
