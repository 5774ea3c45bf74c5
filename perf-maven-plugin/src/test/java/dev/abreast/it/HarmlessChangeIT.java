package dev.abreast.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HarmlessChangeIT {
  @Test
  void aReadmeIsUnchangedAndItsPassDoesNotOutliveACompileError(@TempDir Path folder)
      throws Exception {
    Tree project = Tree.repository(folder).withOneBenchmark();
    project.commit("Add the work");
    project.write("README.md", "# Work\n").commit("Add a README");

    project
        .mvn("perf:check")
        .succeeded()
        .said("nothing to measure", "Passed: ", "unchanged", "-Dperf.force measures anyway")
        .didNotSay("Building the baseline");
    assertThat(project.result().outcome()).isEqualTo("passed");
    assertThat(project.result().verdicts()).isEqualTo(Map.of("demo.WorkBench.run", "unchanged"));
    assertThat(project.result().time("demo.WorkBench.run").get("candidate").isNull()).isTrue();

    project.main(JavaFile.work("demo.Work", "undeclared")).git("add", "--all");
    project.write("README.md", "# Work, not staged\n");
    String status = project.git("status", "--porcelain");

    project
        .mvn("perf:check")
        .failed()
        .said("working tree, 2 files changed", "The working tree does not build", "undeclared");
    assertThat(project.result().outcome()).isEqualTo("failed");
    assertThat(project.result().timeRows()).isEmpty();
    assertThat(project.git("status", "--porcelain")).isEqualTo(status);
  }
}
