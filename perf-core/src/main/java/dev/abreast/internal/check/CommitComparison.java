package dev.abreast.internal.check;

import dev.abreast.internal.accept.Trailers;
import dev.abreast.internal.baseline.Revisions;
import dev.abreast.internal.baseline.WorkingTree;
import dev.abreast.internal.git.Repository;
import dev.abreast.internal.model.Baseline;
import dev.abreast.internal.model.Build;
import dev.abreast.internal.model.Commit;
import dev.abreast.internal.model.Result;
import dev.abreast.internal.settings.Settings;
import java.io.IOException;
import java.util.function.Consumer;

/**
 * Compares two commits of a project. Both are built in scratch checkouts, so the working tree is
 * neither built nor changed. Nothing is recorded.
 */
public record CommitComparison(Project project) {

  /** Takes the revisions as the user typed them. */
  public Result compare(String from, String to, Consumer<Result> soFar) throws IOException {
    Repository repository = Repository.open(project.directory());
    Revisions revisions = new Revisions(repository);
    Commit older = revisions.typed("perf.from", from);
    Commit newer = revisions.typed("perf.to", to);
    project.listener().fact("Baseline", older.label() + " (perf.from)");
    project.listener().fact("Candidate", newer.label() + " (perf.to)");
    if (project.settings().method() == Settings.Method.STORED) {
      project
          .listener()
          .warning("perf.method=stored is for check. Two revisions are always measured.");
    }
    Build build = project.builder().candidate(newer);
    Trailers trailers = Trailers.between(repository, older, newer, project.listener());
    Suite suite = project.accepting(project.suite(build, repository), trailers);
    WorkingTree tree = WorkingTree.at(repository, newer, project.builder().roots());
    Pairing pairing =
        suite.beside(project.builder().baseline(older), tree.looseChanges(older).isEmpty());
    Result result =
        suite.compare(
            pairing, new Baseline(older, "set by perf.from", false), tree.candidate(), soFar);
    trailers.warnIfUnseen(result.rows());
    return result;
  }
}
