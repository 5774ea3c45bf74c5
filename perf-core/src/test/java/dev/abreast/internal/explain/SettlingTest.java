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
import org.junit.jupiter.api.Test;

class SettlingTest {
  @Test
  void profiledForksGetTheLongerWarmUpAndAMargin() {
    Subject later = Settling.after(pilot(curve(3), curve(4)));
    assertThat(later.warmup()).isEqualTo(Duration.ofMillis(4500));
    assertThat(later.forkTime()).isEqualTo(Duration.ofSeconds(2));
  }

  @Test
  void caseWithNoWarmUpToTimeStaysAsItIs() {
    Evidence pilot = pilot(List.of(), List.of());
    assertThat(Settling.after(pilot)).isSameAs(pilot.subject());
  }

  private static List<Warmup.Point> curve(int seconds) {
    return List.of(new Warmup.Point(1, 200), new Warmup.Point(seconds, 100));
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
