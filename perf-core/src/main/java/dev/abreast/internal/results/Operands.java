package dev.abreast.internal.results;

import dev.abreast.internal.git.Repository;
import dev.abreast.internal.model.Problem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What {@code perf.from} and {@code perf.to} name: two files or two revisions. */
public record Operands(String from, String to, boolean files) {
  /**
   * Tells which they are. Where both readings fit, they are files.
   *
   * @param here where relative paths start
   * @param project the Maven project's directory, if there is one
   */
  public static Operands of(
      @Nullable String from, @Nullable String to, Path here, @Nullable Path project) {
    if (from == null || (to == null && isFile(here, from))) {
      throw new Problem(
          (from == null ? "perf.from" : "perf.to")
              + " is not set. Give two result files of JMH (-Dperf.from=old.json -Dperf.to=new.json) or two revisions (-Dperf.from=v1.0 -Dperf.to=HEAD).");
    }
    String second = Objects.requireNonNullElse(to, "HEAD");
    if (isFile(here, from) && isFile(here, second)) {
      return new Operands(from, second, true);
    }
    Optional<Repository> repository = Repository.find(project == null ? here : project);
    boolean fromRevision = repository.flatMap(clone -> clone.commit(from)).isPresent();
    boolean toRevision = repository.flatMap(clone -> clone.commit(second)).isPresent();
    if (fromRevision && toRevision) {
      if (project == null) {
        throw new Problem(
            "Two revisions must be built to be compared, and there is no pom.xml here. Run the goal in the project's directory.");
      }
      return new Operands(from, second, false);
    }
    if (!fromRevision && !isFile(here, from)) {
      throw neither("perf.from=" + from, here, repository);
    }
    if (!toRevision && !isFile(here, second)) {
      throw neither("perf.to=" + second, here, repository);
    }
    throw new Problem(
        "perf.from="
            + from
            + " is a "
            + (fromRevision ? "revision" : "file")
            + " and perf.to="
            + second
            + " is a "
            + (fromRevision ? "file" : "revision")
            + ". Give two files or two revisions. To judge the working tree against a file, store it with mvn perf:import and run mvn perf:check -Dperf.method=stored.");
  }

  private static Problem neither(String operand, Path here, Optional<Repository> repository) {
    return new Problem(
        operand
            + " is not a file (paths start at "
            + here
            + ")"
            + repository
                .map(
                    clone ->
                        clone.isShallow()
                            ? " nor a commit in this shallow clone. Check its spelling, or run git fetch --unshallow."
                            : " nor a commit in this clone. Check its spelling, or fetch it.")
                .orElse(
                    ", and there is no git repository in which it could be a revision. Check its spelling."));
  }

  private static boolean isFile(Path here, String name) {
    return ResultFile.locate(here, name).filter(Files::isRegularFile).isPresent();
  }
}
