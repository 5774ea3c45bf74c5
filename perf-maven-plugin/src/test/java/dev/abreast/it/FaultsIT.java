package dev.abreast.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A user's mistake gets its cause and its remedy, before any work that it makes pointless. */
class FaultsIT {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          perf.tolerance=abc | is not a percentage           | Write 5% or 5.
          perf.threads=0     | is out of range               | write 1,2,4 or 1..32
          perf.baseline=v9   | is not a commit in this clone | Check its spelling with git log
          """)
  void aBadValue(String setting, String cause, String remedy) throws Exception {
    Tree project = committed();

    project
        .mvn("perf:check", "-D" + setting)
        .failed()
        .said(setting + " " + cause, remedy)
        .didNotSay("Building the candidate");
    assertThat(project.result().outcome()).isEqualTo("failed");
    assertThat(project.result().text("/error")).contains(setting, remedy);
  }

  @Test
  void noGitRepository() throws Exception {
    Sandbox sandbox = new Sandbox(folder);
    Tree project = new Tree(sandbox, sandbox.path("project")).withOneBenchmark();

    project
        .mvn("perf:check")
        .failed()
        .said("is not in a git repository", "Run git init and commit", "mvn perf:run")
        .didNotSay("Building the candidate");
    assertThat(project.result().outcome()).isEqualTo("failed");
  }

  @Test
  void aFilterThatMatchesNone() throws Exception {
    Tree project = committed();

    project
        .mvn("perf:check", "-Dperf.include=Lexer")
        .failed()
        .said("perf.include=Lexer matches none", "demo.WorkBench.run", "mvn perf:list");
    assertThat(project.result().outcome()).isEqualTo("failed");
  }

  @Test
  void noJmhAnywhere() throws Exception {
    Tree project = Tree.repository(folder).pom(Pom.root("plain")).main(JavaFile.fast("demo.Work"));
    project.commit("Add the work");

    project
        .mvn("perf:check")
        .failed()
        .said("No benchmarks were found.", "Add org.openjdk.jmh:jmh-core")
        .didNotSay("Building the candidate");
    assertThat(project.result().outcome()).isEqualTo("failed");
  }

  @Test
  void benchmarksBehindAProfileAreFoundWithTheSuggestedOption() throws Exception {
    Pom parent =
        Pom.root("profiled")
            .modules("library")
            .profile("speed", "<modules><module>benchmarks</module></modules>");
    Tree project = Tree.repository(folder).pom(parent);
    project.in("library").pom(parent.child("library")).main(JavaFile.fast("library.Work"));
    project
        .in("benchmarks")
        .pom(parent.child("benchmarks").jmh().sibling("library"))
        .main(JavaFile.benchmark("demo.WorkBench", "run", "library.Work.run()"));
    project.commit("Add the work");

    project
        .mvn("perf:check")
        .failed()
        .said("No benchmarks were found.", "The profile speed has JMH: add -Pspeed.");
    project.mvn("perf:list", "-Pspeed").succeeded().said("demo.WorkBench.run", "1 case.");
  }

  @Test
  void aBaselineThatDoesNotBuildIsMendedWithArguments() throws Exception {
    Tree project = Tree.repository(folder).withOneBenchmark();
    project.pom(Pom.root("single").jmh().property("maven.compiler.release", "5"));
    String old = project.commit("Target Java 5");
    project.withOneBenchmark().commit("Target Java 17");

    project
        .mvn("perf:check")
        .failed()
        .said("The baseline, " + old.substring(0, 7), "does not build", "release version 5")
        .said("-Dperf.baselineBuildArgs=", "-Dperf.baseline=<revision>");
    assertThat(project.result().outcome()).isEqualTo("failed");

    project
        .mvn("perf:check", "-Dperf.baselineBuildArgs=-Dmaven.compiler.release=17")
        .succeeded()
        .said("Building the baseline", "unchanged");
    assertThat(project.result().text("/baseline/commit")).isEqualTo(old);
    assertThat(project.result().outcome()).isEqualTo("passed");
  }

  private Tree committed() throws Exception {
    Tree project = Tree.repository(folder).withOneBenchmark();
    project.commit("Add the work");
    return project;
  }
}
