package dev.abreast.internal;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.lang.ArchRule;
import dev.abreast.Stats;
import dev.abreast.internal.model.Case;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds the layout: which package may know which. */
class ArchitectureTest {
  private static final String API = "dev.abreast";
  private static final String MODEL = "dev.abreast.internal.model..";
  private static final String STATS = "dev.abreast.internal.stats..";
  private static final String FORK = "dev.abreast.internal.fork..";
  private static final String JMH = "dev.abreast.internal.jmh..";
  private static final String GIT = "dev.abreast.internal.git..";
  private static final String PROCESS = "dev.abreast.internal.process..";

  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages(API);

  @Test
  void rulesSeeTheApiAndTheCoreButNoTests() {
    assertThat(PRODUCT.contain(Stats.class)).isTrue();
    assertThat(PRODUCT.contain(Case.class)).isTrue();
    assertThat(PRODUCT.contain(ArchitectureTest.class)).isFalse();
  }

  @Test
  void apiUsesTheJdkAlone() {
    check(usesOnly(API));
  }

  @Test
  void modelUsesTheJdkAlone() {
    check(usesOnly(MODEL));
  }

  @Test
  void statsUsesCommonsMathAlone() {
    check(usesOnly(STATS, "org.apache.commons.math3.."));
  }

  @Test
  void forkUsesJmhAndTheApiAlone() {
    check(usesOnly(FORK, "com.sun.management", "jdk.jfr..", "org.openjdk.jmh..", API));
  }

  @Test
  void onlyJmhAndForkKnowJmh() {
    check(
        noClasses()
            .that()
            .resideOutsideOfPackages(JMH, FORK)
            .should()
            .dependOnClassesThat()
            .resideInAPackage("org.openjdk.jmh.."));
  }

  @Test
  void onlyGitAndProcessStartPrograms() {
    check(
        noClasses()
            .that()
            .resideOutsideOfPackages(GIT, PROCESS)
            .should()
            .dependOnClassesThat()
            .belongToAnyOf(ProcessBuilder.class)
            .orShould()
            .callMethod(Runtime.class, "exec", String.class)
            .orShould()
            .callMethod(Runtime.class, "exec", String[].class));
  }

  @Test
  void nothingKnowsMaven() {
    check(
        noClasses()
            .should()
            .dependOnClassesThat()
            .resideInAnyPackage(
                "org.apache.maven..", "org.codehaus.plexus..", "org.eclipse.aether.."));
  }

  @Test
  void packagesFormNoCycle() {
    check(slices().matching("dev.(**)").should().beFreeOfCycles());
  }

  @Test
  void onlyForkPrints() {
    check(
        noClasses()
            .that()
            .resideOutsideOfPackage(FORK)
            .should()
            .accessField(System.class, "out")
            .orShould()
            .accessField(System.class, "err")
            .orShould()
            .callMethod(Throwable.class, "printStackTrace"));
  }

  /** The nullness annotations are allowed everywhere: nothing needs them at run time. */
  private static ArchRule usesOnly(String own, String... others) {
    Stream<String> always = Stream.of(own, "java..", "org.jspecify.annotations");
    return classes()
        .that()
        .resideInAPackage(own)
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage(Stream.concat(always, Stream.of(others)).toArray(String[]::new));
  }

  private static void check(ArchRule rule) {
    rule.allowEmptyShould(true).check(PRODUCT);
  }
}
