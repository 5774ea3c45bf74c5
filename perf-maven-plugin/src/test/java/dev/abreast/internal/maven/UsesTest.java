package dev.abreast.internal.maven;

import static org.assertj.core.api.Assertions.assertThat;

import dev.abreast.internal.settings.Names;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UsesTest {
  @Test
  void mergeSendsEverySettingOfACheckToTheShards() {
    assertThat(Uses.unused(Names.MEASURING, "merge", List.of()))
        .hasSameSizeAs(Names.MEASURING)
        .contains(
            "perf.tolerance has no effect on this goal. The shards' own settings count: give it to each shard's job.");
    assertThat(Uses.unused(List.of("dir", "failOn", "skip"), "merge", List.of())).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "report, tolerance",
    "run, baseline",
    "sync, include",
    "compare, baseline",
    "bisect, failOn",
    "explain, shard",
    "history, method",
    "list, failOn",
    "check, from"
  })
  void aGoalWarnsOfWhatItDoesNotUse(String goal, String name) {
    assertThat(Uses.unused(List.of(name), goal, List.of()))
        .singleElement()
        .asString()
        .startsWith("perf." + name + " has no effect on this goal. It is for perf:")
        .doesNotContain("perf:" + goal);
  }

  @Test
  void anotherGoalOfTheCommandMayUseIt() {
    assertThat(Uses.unused(List.of("tolerance", "remote", "pin"), "sync", List.of("check")))
        .containsExactly("perf.pin has no effect on this goal. It is for perf:baseline.");
  }

  @Test
  void filesAreNotMeasured() {
    assertThat(Uses.unusedIn(Uses.FILES, List.of("tolerance", "warmup", "pin"), "compare"))
        .containsExactly("perf.warmup has no effect on compare with two files. Leave it out.");
  }

  @Test
  void listTakesWhatDecidesTheCasesOfACheck() {
    assertThat(
            Uses.unused(
                List.of("baseline", "force", "baselineJvmArgs", "baselineBuildArgs", "maxTime"),
                "list",
                List.of()))
        .isEmpty();
  }

  @Test
  void theBuiltInWorkloadsTakeAMethodButNoBuild() {
    assertThat(Uses.unusedIn(Uses.WORKLOADS, List.of("method", "buildArgs"), "doctor"))
        .containsExactly("perf.buildArgs has no effect on doctor without a filter. Leave it out.");
  }

  @Test
  void everyPropertyIsForSomeGoal() {
    assertThat(Uses.unused(Names.ALL, "report", List.of()))
        .hasSize(Names.ALL.size() - 1)
        .noneMatch(warning -> warning.endsWith("perf:."));
  }
}
