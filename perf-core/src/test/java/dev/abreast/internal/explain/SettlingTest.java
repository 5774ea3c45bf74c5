package dev.abreast.internal.explain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.abreast.internal.model.Evidence;
import dev.abreast.internal.model.Subject;
import dev.abreast.internal.model.Totals;
import dev.abreast.internal.model.Warmup;
import dev.abreast.testing.Cases;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Pilots that warmed up for ten seconds. */
class SettlingTest {
  @Test
  void laterForksWarmUpUntilTheSlowerSideHadSettledAndHalfAsLongAgain() {
    Subject later = Settling.after(pilot(curve(1), curve(4))).orElseThrow();

    assertThat(later.warmup()).isEqualTo(Duration.ofSeconds(6));
    assertThat(later.forkTime()).isEqualTo(Duration.ofSeconds(2));
  }

  @Test
  void costThatFellLateKeepsThePilotsPlan() {
    assertThat(Settling.after(pilot(curve(1), curve(8)))).isEmpty();
    assertThat(Settling.after(pilot(List.of(), List.of()))).isEmpty();
  }

  private static List<Warmup.Point> curve(int settlesAt) {
    return IntStream.rangeClosed(1, 20)
        .mapToObj(half -> new Warmup.Point(half / 2.0, half < 2 * settlesAt ? 200 : 100))
        .toList();
  }

  private static Evidence pilot(List<Warmup.Point> baseline, List<Warmup.Point> candidate) {
    List<Totals> forks = List.of(new Totals(2e9, 2e7, Map.of(), Map.of()));
    return new Evidence(
        Cases.named("p.Bench.run").subject(),
        Evidence.Status.PAIRED,
        forks,
        forks,
        false,
        List.of(),
        Duration.ZERO,
        new Warmup(baseline, candidate));
  }
}
