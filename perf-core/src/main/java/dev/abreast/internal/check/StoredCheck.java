package dev.abreast.internal.check;

import dev.abreast.internal.machine.Machine;
import dev.abreast.internal.model.Acceptance;
import dev.abreast.internal.model.Benchmark;
import dev.abreast.internal.model.Candidate;
import dev.abreast.internal.model.Case;
import dev.abreast.internal.model.Commit;
import dev.abreast.internal.model.Earlier;
import dev.abreast.internal.model.Evidence;
import dev.abreast.internal.model.Gating;
import dev.abreast.internal.model.Listener;
import dev.abreast.internal.model.Problem;
import dev.abreast.internal.model.Reading;
import dev.abreast.internal.model.Readings;
import dev.abreast.internal.model.Result;
import dev.abreast.internal.model.Subject;
import dev.abreast.internal.results.ShortNames;
import dev.abreast.internal.settings.Settings;
import dev.abreast.internal.verdict.EarlierRun;
import dev.abreast.internal.verdict.Kinship;
import dev.abreast.internal.verdict.RunNoise;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Measures the candidate alone, and judges it against records. */
final class StoredCheck {
  private final Suite suite;
  private final Settings settings;
  private final StoredFigures figures;
  private final Map<String, String> jvms;
  private final List<Recorded> records = new ArrayList<>();

  /** One record, set beside the suite's cases. */
  private record Recorded(Commit commit, int distance, EarlierRun run) {}

  StoredCheck(Suite suite, Settings settings, StoredFigures figures, Listener listener) {
    this.suite = suite;
    this.settings = settings;
    this.figures = figures;
    this.jvms = Map.of(Readings.JVM, suite.candidate().jvmLabel());
    Map<String, String> here = new HashMap<>(Machine.watch().state());
    here.putAll(jvms);
    List<Case> cases =
        suite.subjects().stream().flatMap(subject -> subject.rowCases().stream()).toList();
    RunNoise noise = RunNoise.learned(settings.runNoise(), figures.history());
    List<Commit> order = figures.sources().stream().map(StoredFigures.Source::commit).toList();
    for (StoredFigures.Source source : figures.sources()) {
      try {
        records.add(
            new Recorded(
                source.commit(),
                order.indexOf(source.commit()),
                new EarlierRun(named(source, cases), cases, here, noise)));
      } catch (Problem e) {
        // Records are never removed, so an old one that is ambiguous must not stop every check.
        if (records.isEmpty()) {
          throw e;
        }
        listener.warning("An older record is skipped. " + e.getMessage());
      }
    }
  }

  /**
   * Carries the check out.
   *
   * @param trailers those in force after a commit
   * @param whole whether a recorded case that the suite lacks is removed, and not filtered out
   */
  Result carryOut(
      Candidate tree,
      Function<Commit, List<Acceptance>> trailers,
      boolean whole,
      Consumer<Result> soFar)
      throws IOException {
    Map<Commit, List<Acceptance>> known = new HashMap<>();
    List<Task> tasks = new ArrayList<>();
    for (Subject subject : suite.subjects()) {
      tasks.add(task(subject, commit -> known.computeIfAbsent(commit, trailers)));
    }
    if (whole) {
      removed().forEach(old -> tasks.add(Task.settled(old, Evidence.Status.REMOVED, List.of())));
    }
    return suite.carryOut(
        new Agenda(tasks, suite.candidate()::compile),
        new Measurement.Heading(true, figures.baseline(), tree, jvms),
        soFar);
  }

  /** An imported text table has its packages cut short. */
  private static Readings named(StoredFigures.Source source, List<Case> cases) {
    return ShortNames.expand(
        source.readings(), cases, "The record on " + source.commit().shortId());
  }

  /** A narrowed run's record must not hide the other cases, so each takes its own nearest. */
  private Task task(Subject subject, Function<Commit, List<Acceptance>> trailers) {
    String invalid = subject.benchmark().invalid();
    if (invalid != null) {
      return Task.settled(subject, Evidence.Status.ERROR, List.of(invalid));
    }
    Recorded nearest = best(subject.id());
    if (nearest == null) {
      return lone(subject, Evidence.Status.NEW, List.of("No record has this case."));
    }
    List<Earlier> earlier =
        subject.rowCases().stream().flatMap(id -> nearest.run().figures(id).stream()).toList();
    return lone(
        subject.against(earlier).accepting(trailers.apply(nearest.commit())),
        Evidence.Status.ALONE,
        nearest.commit().equals(figures.baseline().commit())
            ? List.of()
            : List.of("The nearest record of this case is on " + nearest.commit().shortId() + "."));
  }

  /** Of equals, the first is the latest. */
  private @Nullable Recorded best(Case id) {
    Function<Recorded, Kinship> kinship = each -> each.run().kinship(id).orElseThrow();
    return records.stream()
        .filter(each -> each.run().kinship(id).isPresent())
        .sorted(
            Comparator.<Recorded, Boolean>comparing(
                    each -> kinship.apply(each) == Kinship.OTHER_SETTINGS)
                .thenComparingInt(Recorded::distance)
                .thenComparing(kinship))
        .findFirst()
        .orElse(null);
  }

  private Task lone(Subject subject, Evidence.Status status, List<String> notes) {
    return Task.lone(subject, suite.candidate(), status, notes, Agenda.conditions(settings));
  }

  /** A record keeps no annotations, so such a case has only its name. */
  private Stream<Subject> removed() {
    Gating gating = new Gating(settings.selection().tolerance(), List.of());
    return records.get(0).run().removed().stream()
        .map(Reading::id)
        .filter(id -> id.benchmark().equals(id.group()))
        .distinct()
        .map(
            id ->
                new Subject(
                    id, Benchmark.invalid(id.benchmark(), "It was removed."), gating, null, null))
        .filter(old -> settings.selection().selects(old.benchmark()));
  }
}
