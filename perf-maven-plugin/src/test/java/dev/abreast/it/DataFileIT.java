package dev.abreast.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DataFileIT {
  @Test
  void aFileReadByARelativePathRegressesAndFailOnNeverLetsTheBuildGoOn(@TempDir Path folder)
      throws Exception {
    Pom parent = Pom.root("data").modules("benchmarks");
    Tree project = Tree.repository(folder).pom(parent);
    String members =
        """
        public static long micros;

        @Setup public void read() throws Exception {
          micros = Long.parseLong(java.nio.file.Files.readString(java.nio.file.Path.of("data/micros.txt")));
        }

        @Benchmark public long run() throws Exception { return Work.run(); }
        """;
    Tree module =
        project
            .in("benchmarks")
            .pom(parent.child("benchmarks").jmh())
            .main(JavaFile.work("demo.Work", "WorkBench.micros"))
            .main(JavaFile.benchmarks("demo.WorkBench", members))
            .write("data/micros.txt", "" + JavaFile.FAST_MICROS);
    String fast = project.commit("Add the work");
    module.write("data/micros.txt", "" + JavaFile.SLOW_MICROS);

    project
        .measure("perf:check", "-Dperf.failOn=never")
        .succeeded()
        .said("working tree, 1 file changed", "Failed: 1 row regressed.")
        .said("The build goes on, because perf.failOn is never.");

    assertThat(project.result().outcome()).isEqualTo("failed");
    assertThat(project.result().verdicts()).isEqualTo(Map.of("demo.WorkBench.run", "regressed"));
    assertThat(project.result().text("/baseline/commit")).isEqualTo(fast);
    assertThat(project.result().text("/candidate/dirty")).isEqualTo("true");
    assertThat(project.git("for-each-ref", "refs/notes")).as("a dirty tree's record").isEmpty();
  }
}
