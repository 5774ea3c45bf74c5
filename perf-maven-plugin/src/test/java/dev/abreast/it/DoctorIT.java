package dev.abreast.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DoctorIT {
  @Test
  void needsNoProjectAndKeepsToItsTime(@TempDir Path folder) throws Exception {
    Tree nowhere = new Tree(new Sandbox(folder), Files.createDirectories(folder.resolve("empty")));

    nowhere
        .mvn(
            "dev.abreast:perf-maven-plugin:" + Sandbox.property("it.version") + ":doctor",
            "-Dperf.budget=1s")
        .succeeded()
        .said("3 cases against the same code", "The time ran out for BuiltIn.allocation");

    assertThat(nowhere.result().outcome()).isEqualTo("inconclusive");
    assertThat(nowhere.result().verdicts()).hasSize(3);
  }
}
