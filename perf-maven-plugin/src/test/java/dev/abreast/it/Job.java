package dev.abreast.it;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A CI job that has run in a fresh clone, and how it ended. */
record Job(Tree tree, Finished end) {
  /**
   * Runs a recipe on a detached {@code HEAD}, as CI systems do. In its commands, {@code mvn} is the
   * Maven under test with {@link Tree#QUICKLY}.
   *
   * @param ref what the job is for; the clone has only this and the given branches
   * @param branches a pattern for the branches that the system's own checkout fetches
   */
  static Job run(
      Tree remote, String ref, String branches, Map<String, String> variables, Recipe recipe)
      throws IOException, InterruptedException {
    Sandbox sandbox = remote.sandbox();
    Tree job = new Tree(sandbox, Files.createTempDirectory(sandbox.path("tmp"), "job"));
    job.script("bin/mvn", Stream.concat(sandbox.maven().stream(), Tree.QUICKLY.stream()).toList());
    job.git("init", "--quiet", "clone");
    Tree clone = job.in("clone");
    clone.git("remote", "add", "origin", remote.directory().toString());
    clone.git(
        "fetch", "origin", ref, "+refs/heads/%1$s:refs/remotes/origin/%1$s".formatted(branches));
    clone.git("checkout", "--detach", remote.git("rev-parse", ref));

    Map<String, String> environment = new HashMap<>(variables);
    environment.put("PATH", job.path("bin") + File.pathSeparator + System.getenv("PATH"));
    environment.put("ARTIFACTS", sandbox.path("artifacts").toString());
    return in(clone, environment, recipe);
  }

  /** Runs a recipe in a workspace as it is. */
  static Job in(Tree clone, Map<String, String> environment, Recipe recipe)
      throws IOException, InterruptedException {
    int exitCode = 0;
    StringBuilder log = new StringBuilder();
    for (Recipe.Step step : recipe.steps()) {
      if (exitCode == 0 || step.always()) {
        try (Running running =
            clone
                .sandbox()
                .start(clone.directory(), List.of("sh", "-ec", step.command()), environment)) {
          Finished end = running.finish();
          exitCode = Math.max(exitCode, end.exitCode());
          log.append("$ ").append(step.command()).append('\n').append(end.output());
        }
      }
    }
    return new Job(clone, new Finished(exitCode, log.toString()));
  }
}
