package dev.abreast.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The goals that compare nothing. */
class GoalsIT {
  private Tree project;
  private String first;

  @BeforeEach
  void commitOneBenchmark(@TempDir Path folder) throws Exception {
    project = Tree.repository(folder).withOneBenchmark();
    first = project.commit("Add the work");
  }

  @Test
  void skipDoesNothingAndSaysSo() throws Exception {
    project.mvn("perf:check", "-Dperf.skip").succeeded().said("Skipped, because perf.skip is set.");

    assertThat(project.path("target")).doesNotExist();
  }

  @Test
  void helpNamesTheGoalsAndTheirProperties() throws Exception {
    project
        .mvn("perf:help", "-Ddetail")
        .succeeded()
        .said("perf:check", "perf:gate", "perf:run", "perf:list", "perf:baseline")
        .said("User property: perf.tolerance", "The slowdown to let pass");
  }

  @Test
  void aPinLastsUntilItIsCleared() throws Exception {
    String second = project.write("README.md", "One\n").commit("Add a README");
    project.write("README.md", "Two\n").commit("Reword the README");
    String pinned = "Baseline   " + first.substring(0, 7) + " \"Add the work\" (pinned";

    project.mvn("perf:baseline", "-Dperf.pin=HEAD~2").succeeded().said(pinned);
    project.mvn("perf:baseline").succeeded().said(pinned);
    project
        .mvn("perf:baseline", "-Dperf.unpin")
        .succeeded()
        .said("The pin is cleared.", "Baseline   " + second.substring(0, 7), "the parent of HEAD")
        .didNotSay("Building the");
  }

  @Test
  void runMeasuresTheTreeAloneAndWarnsOfAMisspeltProperty() throws Exception {
    project
        .measure("perf:run", "-Dperf.tolerence=10")
        .succeeded()
        .said("perf.tolerence is not a property of Abreast. Did you mean perf.tolerance?")
        .said("WorkBench", "Measured 1 case")
        .didNotSay("Baseline ");

    JsonNode row = project.result().time("demo.WorkBench.run");
    assertThat(row.get("candidate").asDouble()).isGreaterThan(0.9 * JavaFile.FAST_MICROS);
    assertThat(row.get("baseline").isNull()).isTrue();
    assertThat(row.get("change").isNull()).isTrue();
    assertThat(row.get("verdict").isNull()).isTrue();
    assertThat(project.result().json().get("warnings").toString()).contains("perf.tolerence");
    assertThat(project.git("notes", "--ref=abreast", "show", first)).contains("demo.WorkBench.run");
  }
}
