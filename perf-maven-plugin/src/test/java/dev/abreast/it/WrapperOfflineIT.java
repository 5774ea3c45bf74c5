package dev.abreast.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(value = OS.WINDOWS, disabledReason = "The wrapper is a shell script")
class WrapperOfflineIT {
  /** What the real wrapper exports, which would send the baseline's build to the candidate. */
  private static final String WRAPPER =
      """
      MAVEN_BASEDIR=$PWD MAVEN_PROJECTBASEDIR=$PWD
      export MAVEN_BASEDIR MAVEN_PROJECTBASEDIR
      exec .mvn/wrapper/mvn "$@"
      """;

  @Test
  void bothSidesBuildOfflineUnderAWrapper(@TempDir Path folder) throws Exception {
    Tree project = Tree.repository(folder).withOneBenchmark().write("mvnw", WRAPPER);
    project.script(".mvn/wrapper/mvn", project.sandbox().maven());
    project.pom(Pom.root("single").jmh().dependency("com.example:never-fetched:1", ""));
    String needsMore = project.commit("Add the work");
    project.pom(Pom.root("single").jmh().property("unused", "1")).commit("Drop a dependency");
    project.withOneBenchmark().commit("Drop a property");
    List<String> wrapper = List.of("sh", "mvnw");
    project
        .run(
            wrapper,
            "perf:list",
            "-Dperf.baseline=HEAD",
            "-Dperf.warmup=40ms",
            "-Dperf.forkTime=40ms")
        .succeeded()
        .said("demo.WorkBench.run");

    project.run(wrapper, "-o", "perf:check").succeeded().said("Building the baseline");
    assertThat(project.result().verdicts()).isEqualTo(Map.of("demo.WorkBench.run", "unchanged"));

    project
        .run(wrapper, "-o", "perf:check", "-Dperf.baseline=" + needsMore)
        .failed()
        .said("does not build", "never-fetched", "in offline mode");
  }
}
