package dev.abreast.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A suite of 3,000 cases: three methods, each with three parameters of ten values. */
class LargeSuiteIT {
  private static final String NARROWING =
      """
      <configuration>
        <include>GridBench.(read|write)</include>
        <params>x=1;y=2</params>
        <rules>
          <rule><pattern>read</pattern><params>z=3,4</params><mode>thrpt</mode></rule>
          <rule><pattern>write</pattern><params>z=5</params><threads>1,2</threads></rule>
          <rule><pattern>Lexer</pattern><tolerance>10%</tolerance></rule>
        </rules>
      </configuration>
      """;

  private Tree project;

  @BeforeEach
  void commitTheSuite(@TempDir Path folder) throws Exception {
    String members =
        """
        @Param(%1$s) public int x;
        @Param(%1$s) public int y;
        @Param(%1$s) public int z;
        @Benchmark public int read() { return x; }
        @Benchmark public int write() { return y; }
        @Benchmark public int scan() { return z; }
        """
            .formatted("{'0','1','2','3','4','5','6','7','8','9'}".replace('\'', '"'));
    project =
        Tree.repository(folder)
            .pom(Pom.root("large").jmh())
            .main(JavaFile.benchmarks("demo.GridBench", members));
    project.commit("Add the suite");
  }

  @Test
  void aShardThatIsStillTooLongStopsBeforeMeasuringAndSaysHowToNarrowIt() throws Exception {
    project
        .mvn("perf:check", "-Dperf.shard=2/3")
        .failed()
        .said("2/3, with 1000 of 3000 cases")
        .said("Measuring 1000 cases would take about", "perf.maxTime is 60 min")
        .said("Narrow the suite with perf.include")
        .didNotSay("fork 1 of");
    assertThat(project.result().outcome()).isEqualTo("failed");
  }

  @Test
  void thePomNarrowsItForACheckWithNoArguments() throws Exception {
    project.pom(Pom.root("large").jmh().abreast(NARROWING)).commit("Narrow the suite");
    project.write("README.md", "# Grid\n").commit("Add a README");

    project.mvn("perf:check").succeeded().said("The rule for Lexer matches no benchmark.");

    assertThat(project.result().timeRows())
        .extracting(
            row ->
                String.join(
                    " ",
                    row.get("benchmark").asText(),
                    row.at("/params/x").asText()
                        + row.at("/params/y").asText()
                        + row.at("/params/z").asText(),
                    row.get("mode").asText(),
                    row.get("threads").asText()))
        .containsExactlyInAnyOrder(
            "demo.GridBench.read 123 thrpt 1",
            "demo.GridBench.read 124 thrpt 1",
            "demo.GridBench.write 125 avgt 1",
            "demo.GridBench.write 125 avgt 2");
  }

  @Test
  void theCommandLineOverridesThePom() throws Exception {
    project.pom(Pom.root("large").jmh().abreast(NARROWING));

    Finished list =
        project.measure(
            "perf:list",
            "-Dperf.include=read,scan",
            "-Dperf.exclude=read",
            "-Dperf.params=x=7;y=8;z=8,9",
            "-Dperf.shard=2/2",
            "-Dperf.maxTime=1s");

    list.succeeded().said("1 case.", "more than perf.maxTime");
    List<String> cases =
        list.output().lines().filter(line -> line.contains("demo.GridBench")).toList();
    assertThat(cases).singleElement().asString().contains("demo.GridBench.scan", "x=7 y=8 z=9");
  }
}
