package dev.abreast.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExplainIT {
  private static final String WORK =
      """
      public static long run() throws Exception {
        Thread.sleep(1);
        return %s;
      }

      static long retry() throws Exception {
        Thread.sleep(%d);
        return 0;
      }
      """;

  @Test
  void namesTheNewCalleeAndNeitherGatesNorRecords(@TempDir Path folder) throws Exception {
    Tree project = Tree.repository(folder).withOneBenchmark();
    project.main(JavaFile.of("demo.Work", "", WORK.formatted("0", 1))).commit("Add the work");
    project.main(JavaFile.of("demo.Work", "", WORK.formatted("retry()", 60))).commit("Retry");

    project
        .mvn(
            "perf:explain",
            "-Dperf.warmup=1ms",
            "-Dperf.forkTime=40ms",
            "-Dperf.budget=0",
            "-Dperf.jvmArgs=-XX:TieredStopAtLevel=1")
        .succeeded()
        .said("with no verdict", "demo.Work.retry +", "at src/main/java/demo/Work.java:10");

    JsonNode row = project.result().time("demo.WorkBench.run");
    JsonNode first = row.required("methods").required(0);
    assertThat(first.required("method").asText()).isEqualTo("demo.Work.retry");
    assertThat(first.required("baseline").asDouble()).isZero();
    assertThat(first.required("candidate").asDouble()).isGreaterThan(30e6);
    assertThat(first.required("changed").asBoolean()).isTrue();
    assertThat(row.required("verdict").isNull()).isTrue();
    assertThat(project.result().outcome()).isEqualTo("inconclusive");
    assertThat(project.path("target/perf/explain/1-WorkBench.run.candidate.collapsed"))
        .content(UTF_8)
        .contains("demo.WorkBench.run;demo.Work.run;demo.Work.retry;")
        .doesNotContain("jmh");
    assertThat(project.path("target/perf/junit.xml")).doesNotExist();
    assertThat(project.git("for-each-ref", "refs/notes")).isEmpty();
  }
}
