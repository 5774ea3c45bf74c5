package dev.abreast.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * One reactor with a CI-friendly version and checks that would fail. Each benchmark is in another
 * kind of source root, and reaches its slowdown through another kind of sibling's jar.
 */
class ReactorShapesIT {
  private static Tree project;
  private static Finished check;
  private static ResultFile result;

  @BeforeAll
  static void checkASlowdownInEverySibling(@TempDir Path folder) throws Exception {
    Pom parent =
        withFailingChecks(Pom.root("shapes"))
            .version("${revision}")
            .modules("library", "fixtures", "inner", "shaded", "benchmarks", "unrelated");
    project =
        Tree.repository(folder)
            .pom(parent)
            .write("HEADER.txt", "A header that no file has.\n")
            .write(".mvn/maven.config", "-Drevision=1.0-SNAPSHOT\n");
    Tree library = project.in("library").pom(parent.child("library"));
    Tree inner = project.in("inner").pom(parent.child("inner"));
    Tree fixtures =
        project
            .in("fixtures")
            .pom(
                parent
                    .child("fixtures")
                    .plugin(
                        "org.apache.maven.plugins:maven-jar-plugin:3.4.2",
                        Pom.execution("package", "test-jar", "")));
    project
        .in("shaded")
        .pom(relocating(parent.child("shaded").sibling("inner", "<optional>true</optional>")));
    project
        .in("unrelated")
        .pom(parent.child("unrelated"))
        .main(JavaFile.work("unrelated.Work", "doesNotCompile"));
    project
        .in("benchmarks")
        .pom(
            parent
                .child("benchmarks")
                .jmh()
                .sibling("library")
                .sibling("shaded")
                .sibling("fixtures", "<type>test-jar</type><scope>test</scope>")
                .plugin(
                    "org.codehaus.mojo:build-helper-maven-plugin:3.6.1",
                    Pom.execution(
                        "generate-test-sources",
                        "add-test-source",
                        "<sources><source>src/jmh/java</source></sources>")))
        .main(JavaFile.benchmark("demo.MainBench", "jar", "library.Work.run()"))
        .test(JavaFile.benchmark("demo.TestBench", "testJar", "fixtures.Work.run()"))
        .source(
            "src/jmh/java", JavaFile.benchmark("demo.AddedBench", "shaded", "hidden.Work.run()"));
    library.main(JavaFile.fast("library.Work"));
    fixtures.test(JavaFile.fast("fixtures.Work"));
    inner.main(JavaFile.fast("inner.Work"));
    project.commit("Add the work");
    library.main(JavaFile.slow("library.Work"));
    fixtures.test(JavaFile.slow("fixtures.Work"));
    inner.main(JavaFile.slow("inner.Work"));
    project.write(".mvn/maven.config", "-Drevision=1.1-SNAPSHOT\n").commit("Do more work");
    check = project.measure("perf:check");
    result = project.result();
  }

  @Test
  void bothSidesBuildWithoutTheChecksOrTheModuleThatNoBenchmarkNeeds() throws Exception {
    check.failed().said("Failed: 3 rows regressed.").didNotSay("does not build");
    assertThat(project.git("status", "--porcelain")).isEmpty();
  }

  @Test
  void aBenchmarkInMainSeesASiblingsJar() {
    assertThat(result.verdicts())
        .as(check.output())
        .containsEntry("demo.MainBench.jar", "regressed");
  }

  @Test
  void aBenchmarkInTestSeesASiblingsTestJar() {
    assertThat(result.verdicts()).containsEntry("demo.TestBench.testJar", "regressed");
  }

  @Test
  void aBenchmarkInAnAddedRootSeesARelocatedClass() {
    assertThat(result.verdicts()).containsEntry("demo.AddedBench.shaded", "regressed");
  }

  @Test
  void aSiblingsNewVersionIsNotTakenForAThirdPartysJar() {
    check.said("regressed").didNotSay("The sides have different jars");
  }

  private static Pom withFailingChecks(Pom pom) {
    return pom.plugin(
            "org.apache.maven.plugins:maven-enforcer-plugin:3.5.0",
            Pom.execution("validate", "enforce", "<rules><alwaysFail/></rules>"))
        .plugin(
            "com.mycila:license-maven-plugin:5.0.0",
            Pom.execution(
                "validate",
                "check",
                "<licenseSets><licenseSet><header>HEADER.txt</header></licenseSet></licenseSets>"))
        .plugin(
            "com.diffplug.spotless:spotless-maven-plugin:3.5.1",
            Pom.execution(
                "validate",
                "check",
                "<java><indent><tabs>true</tabs><spacesPerTab>2</spacesPerTab></indent></java>"));
  }

  private static Pom relocating(Pom pom) {
    return pom.plugin(
        "org.apache.maven.plugins:maven-shade-plugin:3.6.0",
        Pom.execution(
            "package",
            "shade",
            """
            <createDependencyReducedPom>false</createDependencyReducedPom>
            <relocations>
              <relocation><pattern>inner</pattern><shadedPattern>hidden</shadedPattern></relocation>
            </relocations>
            """));
  }
}
