package dev.abreast.internal.check;

import dev.abreast.internal.explain.Code;
import dev.abreast.internal.explain.Suspects;
import dev.abreast.internal.git.ChangedLines;
import dev.abreast.internal.git.Repository;
import dev.abreast.internal.model.Baseline;
import dev.abreast.internal.model.Benchmark;
import dev.abreast.internal.model.Build;
import dev.abreast.internal.model.Candidate;
import dev.abreast.internal.model.Case;
import dev.abreast.internal.model.Commit;
import dev.abreast.internal.model.Problem;
import dev.abreast.internal.model.Result;
import dev.abreast.internal.model.Subject;
import dev.abreast.internal.model.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One run of {@code explain}: builds both sides and profiles them. It judges and records nothing.
 */
public record Investigation(Project project) {

  /**
   * Explains some cases of the working tree, whether or not their code differs.
   *
   * @param requested the baseline that the user named
   * @param suspects the cases to take in place of the selected ones, with their baseline
   */
  public Result explain(
      @Nullable String requested, @Nullable Suspects suspects, Consumer<Result> soFar)
      throws IOException {
    Repository repository = Repository.open(project.directory());
    Commit remembered =
        requested == null && suspects != null && leadsHere(suspects, repository)
            ? suspects.baseline()
            : null;
    BaselineChoice choice =
        project.choice(repository, remembered == null ? requested : remembered.id());
    Baseline first =
        remembered == null
            ? baseline(choice)
            : new Baseline(remembered, "as in the last comparison", false);
    project.listener().fact("Baseline", first.commit().label() + " (" + first.reason() + ")");
    project.listener().fact("Candidate", BaselineChoice.describe(choice.tree().candidate()));
    Build build = project.builder().candidate();
    choice.learn(build.roots());
    if (suspects != null && !suspects.tree().equals(choice.tree().candidate())) {
      project
          .listener()
          .warning(
              "The cases come from a comparison of another tree, "
                  + describe(suspects.tree())
                  + ". Run mvn perf:check for those of this one, or name some with -Dperf.include.");
    }
    Suite suite = project.suite(build, repository);
    List<Subject> subjects =
        suspects == null ? suite.subjects() : subjects(suspects, suite.candidate());
    Profiling profiling =
        new Profiling(subjects, suite.paces(), project.settings(), project.listener());
    profiling.announce(suspects == null ? "" : " that " + suspects.why());

    Pairing pairing = pairing(suite, choice);
    if (choice.isProvisional() && pairing.identical()) {
      choice.lookBeyondHead();
      pairing = pairing(suite, choice);
    }
    Baseline baseline = remembered == null ? baseline(choice) : first;
    Side old = pairing.baseline();
    try (Code code =
        new Code(
            old.build(),
            build,
            repository.top(),
            ChangedLines.since(repository, baseline.commit()))) {
      return profiling.carryOut(
          old, suite.candidate(), code, baseline, choice.tree().candidate(), soFar);
    }
  }

  /** The baseline of a comparison on another branch says nothing of this one. */
  static boolean leadsHere(Suspects suspects, Repository repository) {
    Commit then = suspects.tree().head();
    return then != null
        && Stream.of(then, suspects.baseline())
            .allMatch(commit -> repository.commit(commit.id()).isPresent())
        && repository
            .commit("HEAD")
            .filter(head -> repository.isAncestor(then.id(), head))
            .isPresent();
  }

  private static String describe(Candidate tree) {
    Commit head = tree.head();
    return (head == null ? "no commit" : head.label())
        + " with "
        + Words.count(tree.changedFiles(), "file")
        + " changed";
  }

  private Pairing pairing(Suite suite, BaselineChoice choice) throws IOException {
    Commit commit = baseline(choice).commit();
    return suite.beside(
        project.builder().baseline(commit), choice.tree().looseChanges(commit).isEmpty());
  }

  private static Baseline baseline(BaselineChoice choice) {
    Baseline baseline = choice.baseline();
    if (baseline == null) {
      throw new Problem(
          "A first commit has no baseline, so there is no difference to explain. Change the code, then run mvn perf:explain again.");
    }
    return baseline;
  }

  /** A case keeps its parameters, threads and mode, which the check may have had as properties. */
  private List<Subject> subjects(Suspects suspects, Side candidate) {
    List<Subject> subjects = new ArrayList<>();
    for (Case id : suspects.cases()) {
      candidate
          .benchmarkFor(id)
          .ifPresentOrElse(
              benchmark -> subjects.add(subject(id, benchmark)),
              () ->
                  project
                      .listener()
                      .warning(
                          id.label()
                              + " is not in the working tree any more, so it is not explained."));
    }
    if (subjects.isEmpty()) {
      throw new Problem(
          "None of the cases that "
              + suspects.why()
              + " is in the working tree. Name some with -Dperf.include; mvn perf:list shows them.");
    }
    return subjects;
  }

  private Subject subject(Case id, Benchmark benchmark) {
    Subject sibling = project.settings().selection().subjects(id.module(), benchmark).get(0);
    return new Subject(id, benchmark, sibling.gating(), sibling.warmup(), sibling.forkTime());
  }
}
