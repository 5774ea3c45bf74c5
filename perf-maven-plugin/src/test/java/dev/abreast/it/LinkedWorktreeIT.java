package dev.abreast.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LinkedWorktreeIT {
  @Test
  void aProjectInASubfolderRegressesWhenItsSubmoduleMovesOn(@TempDir Path folder) throws Exception {
    Sandbox sandbox = new Sandbox(folder);
    Tree vendor = Tree.repository(sandbox, "vendor").source(".", JavaFile.fast("vendor.Work"));
    vendor.commit("Add the work");
    Tree clone = Tree.repository(sandbox, "clone");
    clone
        .in("java")
        .pom(Pom.root("nested").jmh())
        .test(JavaFile.benchmark("demo.WorkBench", "run", "vendor.Work.run()"));
    clone.git("submodule", "add", vendor.directory().toString(), "java/src/main/java");
    String fast = clone.commit("Use the vendor's work");
    vendor.source(".", JavaFile.slow("vendor.Work")).commit("Do more work");
    Tree worktree = new Tree(sandbox, sandbox.path("worktree"));
    clone.git("worktree", "add", "-b", "topic", worktree.directory().toString());
    worktree.git("submodule", "update", "--init", "--remote");
    String slow = worktree.commit("Update the vendor's work");
    Tree project = worktree.in("java");

    project.measure("perf:check").failed().said("merge base with main", "Failed: 1 row regressed.");

    assertThat(project.result().text("/baseline/commit")).isEqualTo(fast);
    assertThat(project.result().verdicts()).isEqualTo(Map.of("demo.WorkBench.run", "regressed"));
    assertThat(clone.git("notes", "--ref=abreast", "show", slow)).contains("demo.WorkBench.run");
    assertThat(worktree.git("status", "--porcelain")).isEmpty();
  }
}
