package dev.abreast.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KotlinIT {
  private static final String KOTLIN = "2.2.21";

  @Test
  void aKotlinBenchmarkRunsWithNoAnnotationProcessor(@TempDir Path folder) throws Exception {
    Pom pom =
        Pom.root("kotlin")
            .jmh()
            .dependency("org.jetbrains.kotlin:kotlin-stdlib:" + KOTLIN, "")
            .plugin(
                "org.jetbrains.kotlin:kotlin-maven-plugin:" + KOTLIN,
                Pom.execution(
                    "compile", "compile", "<sourceDirs><dir>src/main/kotlin</dir></sourceDirs>"))
            // A compiler daemon would outlive the test.
            .property("kotlin.compiler.daemon", "false");
    Tree project = Tree.repository(folder).pom(pom);
    project.commit("Set up Kotlin");
    project.write(
        "src/main/kotlin/SumBench.kt",
        """
        package demo

        import org.openjdk.jmh.annotations.*

        @State(Scope.Benchmark)
        open class SumBench {
          @Param("100") var size: Int = 0

          @Benchmark fun sum() = (1..size).toList().sum()
        }
        """);

    project.measure("perf:run").succeeded().said("working tree, 1 file changed", "SumBench");

    assertThat(project.result().timeRows()).hasSize(1);
    assertThat(project.result().time("demo.SumBench.sum").at("/params/size").asText())
        .isEqualTo("100");
    assertThat(project.result().time("demo.SumBench.sum").get("candidate").asDouble()).isPositive();
  }
}
