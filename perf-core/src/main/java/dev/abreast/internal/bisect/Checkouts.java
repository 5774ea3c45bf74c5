package dev.abreast.internal.bisect;

import dev.abreast.internal.baseline.WorkingTree;
import dev.abreast.internal.check.Project;
import dev.abreast.internal.check.Workbench;
import dev.abreast.internal.git.Repository;
import dev.abreast.internal.model.Baseline;
import dev.abreast.internal.model.Build;
import dev.abreast.internal.model.Candidate;
import dev.abreast.internal.model.Commit;
import dev.abreast.internal.model.Result;
import dev.abreast.internal.model.Subject;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * A project's commits, each built once in a scratch checkout, with the bad end as the candidate.
 */
final class Checkouts {
  private final Project project;
  private final Repository repository;
  private final Workbench workbench;
  private final Map<Commit, Build> builds = new HashMap<>();

  Checkouts(Project project, Repository repository, Commit bad) throws IOException {
    this.project = project;
    this.repository = repository;
    this.workbench = Workbench.of(project, project.builder().candidate(bad));
    builds.put(bad, workbench.build());
  }

  Workbench workbench() {
    return workbench;
  }

  Build build(Commit commit) throws IOException {
    Build build = builds.get(commit);
    if (build == null) {
      build = project.builder().baseline(commit);
      builds.put(commit, build);
    }
    return build;
  }

  /** Whether the files that a benchmark may read by their path are the same in two commits. */
  boolean sameFiles(Commit one, Commit other) {
    return WorkingTree.at(repository, one, project.builder().roots()).looseChanges(other).isEmpty();
  }

  /** Compares some cases on the two ends, as a check would. */
  Result compare(List<Subject> subjects, Commit good, Commit bad, Consumer<Result> soFar)
      throws IOException {
    return workbench.compare(
        subjects,
        build(good),
        sameFiles(good, bad),
        new Baseline(good, "set by perf.from", false),
        new Candidate(bad, 0),
        soFar);
  }
}
