package dev.abreast.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportsIT {
  @Test
  void reportWritesTheLastRunAgainAndAnErrorReplacesIt(@TempDir Path folder) throws Exception {
    Sandbox sandbox = new Sandbox(folder);
    Tree project = Tree.repository(sandbox, "project").withOneBenchmark();
    project.commit("Add the <work>");
    Path page = project.path("target/perf/index.html");
    Path summary = project.path("target/perf/summary.md");
    project.measure("perf:run").succeeded().said(page.toUri().toString());
    String first = Files.readString(page);
    assertThat(first).contains("WorkBench.run", "Add the &lt;work&gt;");

    Files.delete(page);
    Path stepSummary = Files.writeString(sandbox.path("step.md"), "An earlier step");
    List<String> report = new ArrayList<>(sandbox.maven());
    report.add("perf:report");
    try (Running running =
        sandbox.start(
            project.path(""), report, Map.of("GITHUB_STEP_SUMMARY", stepSummary.toString()))) {
      running.finish().succeeded().didNotSay("Building the");
    }
    assertThat(Files.readString(page)).isEqualTo(first);
    assertThat(Files.readString(stepSummary))
        .isEqualTo("An earlier step\n" + Files.readString(summary));

    project.mvn("perf:run", "-Dperf.tolerance=abc").failed();
    assertThat(Files.readString(page)).contains("perf.tolerance=abc").doesNotContain("WorkBench");
    assertThat(project.path("target/perf/jmh-result.json")).doesNotExist();
  }
}
