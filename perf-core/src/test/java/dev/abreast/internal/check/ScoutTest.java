package dev.abreast.internal.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.abreast.internal.measure.Witness;
import dev.abreast.internal.model.Evidence;
import dev.abreast.internal.model.Subject;
import dev.abreast.internal.model.Totals;
import dev.abreast.testing.Cases;
import dev.abreast.testing.Heard;
import dev.abreast.testing.Runs;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScoutTest {
  @TempDir Path folder;

  private final List<String> piloted = new ArrayList<>();

  @Test
  void fewPilotsTellThePaceOfTheWholeSuite() throws IOException {
    List<Task> tasks = suite(30, Duration.ofSeconds(2), Duration.ZERO);
    Paces paces = new Paces(null);

    Scout.explore(tasks, paces, new Heard());

    assertThat(piloted).containsExactly("a.B.m5", "a.B.m15", "a.B.m25");
    assertThat(paces.fork(tasks.get(0).subject()).toMillis()).isBetween(1980L, 2020L);
  }

  @Test
  void onePilotIsAllThatSlowCodeGets() throws IOException {
    List<Task> tasks = suite(30, Duration.ofSeconds(20), Duration.ZERO);
    Paces paces = new Paces(null);

    Scout.explore(tasks, paces, new Heard());

    assertThat(piloted).hasSize(1);
    assertThat(paces.fork(tasks.get(0).subject()).toMillis()).isBetween(19_900L, 20_100L);
  }

  @Test
  void falseStartsAreNotExpectedOfLaterPairs() throws IOException {
    List<Task> tasks = suite(1, Duration.ofSeconds(5), Duration.ofSeconds(40));
    Paces paces = new Paces(null);

    Scout.explore(tasks, paces, new Heard());

    assertThat(paces.fork(tasks.get(0).subject()).toMillis()).isBetween(4950L, 5050L);
  }

  @Test
  void theNextRunNeedsNoPilot() throws IOException {
    Path memory = folder.resolve("paces.properties");
    Scout.explore(suite(2, Duration.ofSeconds(2), Duration.ZERO), new Paces(memory), new Heard());

    assertThat(piloted).hasSize(2);
    assertThat(Scout.sample(suite(2, Duration.ofSeconds(2), Duration.ZERO), new Paces(memory)))
        .isEmpty();
  }

  private List<Task> suite(int size, Duration fork, Duration lost) {
    return IntStream.range(0, size)
        .mapToObj(i -> Task.paired(new Timed(Cases.named("a.B.m" + i).subject(), fork, lost), null))
        .toList();
  }

  private final class Timed implements Witness {
    private final Duration fork;
    private final Duration lost;
    private Evidence evidence;

    Timed(Subject subject, Duration fork, Duration lost) {
      this.fork = fork;
      this.lost = lost;
      this.evidence = Evidence.unmeasured(subject, Evidence.Status.PENDING, List.of());
    }

    @Override
    public Evidence evidence() {
      return evidence;
    }

    @Override
    public Duration lost() {
      return lost;
    }

    @Override
    public void extendTo(int pairs, IntConsumer progress) {
      piloted.add(evidence.subject().id().benchmark());
      List<Totals> forks = Runs.forks(pairs, 100);
      evidence =
          new Evidence(
              evidence.subject(),
              Evidence.Status.PAIRED,
              forks,
              forks,
              false,
              List.of(),
              fork.multipliedBy(2L * pairs).plus(lost));
    }
  }
}
