package dev.abreast.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutsideTheReactorIT {
  @Test
  void eachSideBuildsItsOwnLibraryAndNotTheInstalledSnapshot(@TempDir Path folder)
      throws Exception {
    Tree project =
        Tree.repository(folder)
            .pom(Pom.root("outside-library").withoutPlugins())
            .main(JavaFile.fast("library.Work"));
    Tree benchmarks =
        project
            .in("benchmarks")
            .pom(Pom.root("outside-benchmarks").jmh().sibling("outside-library"))
            .main(JavaFile.benchmark("demo.WorkBench", "run", "library.Work.run()"));
    project.commit("Add the work");
    project.main(JavaFile.slow("library.Work")).commit("Do more work");
    project.mvn("install", "-DskipTests").succeeded();

    project
        .measure("perf:check", "-f", "benchmarks/pom.xml")
        .failed()
        .said("Failed: 1 row regressed.", "-f benchmarks/pom.xml");

    assertThat(benchmarks.result().verdicts()).isEqualTo(Map.of("demo.WorkBench.run", "regressed"));
  }
}
