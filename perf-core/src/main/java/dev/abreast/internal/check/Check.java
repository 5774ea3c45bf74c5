package dev.abreast.internal.check;

import dev.abreast.internal.accept.Trailers;
import dev.abreast.internal.baseline.WorkingTree;
import dev.abreast.internal.git.Repository;
import dev.abreast.internal.model.Baseline;
import dev.abreast.internal.model.Build;
import dev.abreast.internal.model.Candidate;
import dev.abreast.internal.model.Commit;
import dev.abreast.internal.model.Evidence;
import dev.abreast.internal.model.Listener;
import dev.abreast.internal.model.Problem;
import dev.abreast.internal.model.Result;
import dev.abreast.internal.settings.Settings;
import dev.abreast.internal.store.Records;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One check: the baseline, its trailers, and the way to compare that the changes call for. */
final class Check {
  private final Project project;
  private final Settings settings;
  private final Listener listener;
  private final Repository repository;
  private final BaselineChoice choice;

  Check(Project project, Repository repository, @Nullable String requested) {
    this.project = project;
    this.settings = project.settings();
    this.listener = project.listener();
    this.repository = repository;
    if (settings.method() == Settings.Method.STORED && !project.sidesAlike()) {
      throw new Problem(
          "perf.method=stored neither builds nor runs the baseline, so perf.baselineJvm, perf.baselineJvmArgs and perf.baselineBuildArgs would do nothing. Leave out the method, or them.");
    }
    this.choice = project.choice(repository, requested);
  }

  /** Takes the kind of record that the check will be. */
  Result carryOut(Records.Kind kind, Consumer<Result> soFar) throws IOException {
    choice.announce();
    Build build = project.builder().candidate();
    choice.learn(build.roots());
    return compare(
        project
            .suite(build, repository)
            .shard(kind, repository.relative(project.directory()), choice.tree()::changes),
        soFar);
  }

  /** What the check would do. It builds the baseline where a check would, and measures nothing. */
  Agenda preview(Suite suite) throws IOException {
    choice.announce();
    choice.learn(suite.candidate().build().roots());
    while (true) {
      Baseline baseline = choice.baseline();
      if (baseline != null && nothingDiffers(baseline)) {
        return Agenda.allUnchanged(suite.subjects(), suite.candidate(), settings);
      }
      if (baseline == null || settings.method() == Settings.Method.STORED) {
        return Agenda.alone(suite.subjects(), suite.candidate(), Evidence.Status.ALONE, settings);
      }
      Optional<Pairing> pairing = pairing(suite, baseline);
      if (pairing.isPresent()) {
        return pairing.get().agenda(suite.subjects());
      }
    }
  }

  private Result compare(Suite suite, Consumer<Result> soFar) throws IOException {
    Baseline baseline = choice.baseline();
    WorkingTree tree = choice.tree();
    if (baseline == null) {
      listener.warning(
          "A first commit has no baseline, so every row is new and nothing is compared.");
      return suite.firstCommit(tree.candidate(), soFar);
    }
    if (nothingDiffers(baseline)) {
      return project
          .accepting(suite, trailers(baseline))
          .unchanged(baseline, tree.candidate(), soFar);
    }
    if (settings.method() == Settings.Method.STORED) {
      return againstRecords(suite, baseline, soFar);
    }
    Trailers trailers = trailers(baseline);
    Suite judged = project.accepting(suite, trailers);
    Optional<Pairing> pairing = pairing(judged, baseline);
    if (pairing.isEmpty()) {
      return compare(suite, soFar);
    }
    Result result = judged.compare(pairing.get(), baseline, tree.candidate(), soFar);
    trailers.warnIfUnseen(result.rows());
    return result;
  }

  private boolean nothingDiffers(Baseline baseline) {
    return project.sidesAlike() && !settings.force() && choice.tree().sameCodeAs(baseline.commit());
  }

  /**
   * Builds the baseline. Empty if its build shows that the rules give another, which is then the
   * choice.
   */
  private Optional<Pairing> pairing(Suite suite, Baseline baseline) throws IOException {
    Commit commit = baseline.commit();
    Build build = project.builder().baseline(commit);
    WorkingTree tree = choice.tree();
    Reaches reaches =
        new Reaches(
            project
                .builder()
                .besideBaseline(commit)
                .map(folder -> folder.resolve("reaches"))
                .orElse(null),
            () ->
                project
                    .records(repository)
                    .reaches(commit, older -> tree.looseChanges(older).isEmpty()));
    Pairing pairing = suite.beside(build, tree.looseChanges(commit), reaches);
    if (choice.isProvisional() && pairing.identical()) {
      choice.lookBeyondHead();
      return Optional.empty();
    }
    return Optional.of(pairing);
  }

  private Result againstRecords(Suite suite, Baseline chosen, Consumer<Result> soFar)
      throws IOException {
    choice.fetchRecords();
    StoredFigures figures = new StoredFigures(project.records(repository), chosen);
    Baseline baseline = figures.baseline();
    listener.fact(
        "Records",
        "of "
            + baseline.commit().label()
            + (baseline.equals(chosen) ? "" : ", the nearest with figures"));
    Candidate tree = choice.tree().candidate();
    Trailers trailers = trailers(baseline);
    // This reports the trailers; a case with an older record takes those since its own.
    Result result =
        new StoredCheck(project.accepting(suite, trailers), settings, figures, listener)
            .carryOut(
                tree,
                since ->
                    Trailers.between(repository, since, tree.head(), new Listener() {})
                        .acceptances(),
                project.whole(),
                soFar);
    trailers.warnIfUnseen(result.rows());
    return result;
  }

  private Trailers trailers(Baseline baseline) {
    return Trailers.between(
        repository, baseline.commit(), choice.tree().candidate().head(), listener);
  }
}
