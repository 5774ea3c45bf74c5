package dev.abreast.internal.bisect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.abreast.internal.git.Repository;
import dev.abreast.internal.model.Commit;
import dev.abreast.testing.Heard;
import dev.abreast.testing.TestRepo;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Real merges, with costs that go by the commits' subjects. */
class DescentTest {
  @TempDir static Path temp;
  private static Repository repository;

  /** A branch that took in main once, and was then merged. */
  @BeforeAll
  static void history() {
    TestRepo repo = TestRepo.init(temp);
    repo.shell(
        """
        c() { git commit -q --allow-empty -m $1 && git tag $1; }
        m() { git merge -q --no-ff -m $1 $2 && git tag $1; }
        c start && git branch side && c main1 && git checkout -q side && c side1 && c side2 &&
        m update main && c side3 && git checkout -q main && c main2 && m merge side && c end
        """);
    repository = Repository.open(temp);
  }

  @ParameterizedTest
  @ValueSource(strings = {"main1", "side1", "side3"})
  void findsTheCommitOnEitherSideOfAMerge(String slow) throws Exception {
    Finding finding = search(slow);
    assertThat(finding.culprit()).contains(commit(slow));
    assertThat(finding.merge()).isEqualTo(slow.startsWith("side") ? commit("merge") : null);
  }

  @Test
  void mergeIsTheCulpritWhereNeitherParentIsSlow() throws Exception {
    assertThat(search("merge").culprit()).contains(commit("merge"));
  }

  @Test
  void lineFromABranchGoesThroughItsMerge() {
    assertThat(line("side2", "end"))
        .extracting(Commit::subject)
        .containsExactly("side2", "update", "side3", "merge", "end");
  }

  @Test
  void endsWithNoLineBetweenThemAreRefused() {
    assertThatThrownBy(() -> line("end", "end")).hasMessageContaining("are both");
    assertThatThrownBy(() -> line("end", "start")).hasMessageContaining("Swap them");
    assertThatThrownBy(() -> line("main2", "side3"))
        .hasMessageEndingWith("-Dperf.from=" + commit("main1").shortId());
  }

  private static Finding search(String slow) throws IOException, Unusable {
    String culprit = commit(slow).id();
    Map<Commit, Double> costs = new HashMap<>();
    Measurer measurer =
        new FakeMeasurer(
            each ->
                costs.computeIfAbsent(each, any -> repository.isAncestor(culprit, each) ? 1.2 : 1),
            FakeMeasurer.normal(1, 0.02));
    return new Descent(
            new Lineage(repository), List.of(), new Narrator(FakeMeasurer.TIME, new Heard()))
        .search(
            line("start", "end"),
            new Scale(measurer, commit("start"), commit("end"), FakeMeasurer.TIME.floor()));
  }

  private static List<Commit> line(String from, String to) {
    return new Lineage(repository).line(commit(from), commit(to));
  }

  private static Commit commit(String tag) {
    return repository.commit(tag).orElseThrow();
  }
}
