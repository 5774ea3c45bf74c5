package dev.abreast.internal.explain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.abreast.internal.model.Totals;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Forks of one second and a million operations, so that a sample of 1 ms is 1 ns an operation. */
class ProfileTest {
  private static final Trace ONE = Profiles.trace("p.Code.one");
  private static final Trace TWO = Profiles.trace("p.Code.two");
  private static final Totals TOTALS = new Totals(1e9, 1e6, Map.of(), Map.of("alloc", 100.0));

  @Test
  void timeThatGaveNoSamplesIsNotSpreadOverTheMethods() {
    Profile profile =
        of(
            new Sightings(
                1e9,
                1e8,
                900,
                450,
                Map.of(ONE, 300.0),
                Map.of(TWO, 50.0),
                Map.of(ONE, 2e8),
                new Allocations()),
            1);

    assertThat(profile.running()).isEqualTo(Map.of(ONE, 300.0, TWO, 100.0));
    assertThat(profile.blocked()).isEqualTo(Map.of(ONE, 200.0));
    assertThat(profile.elsewhere())
        .isEqualTo(Map.of(Profile.COLLECTOR, 100.0, Profile.UNSAMPLED, 300.0));
  }

  @Test
  void samplesAreSharesWhereTheTicksCannotTell() {
    Map<Trace, Double> samples = Map.of(ONE, 375.0, TWO, 125.0);
    Map<Trace, Double> shares = Map.of(ONE, 750.0, TWO, 250.0);

    assertThat(
            of(new Sightings(1e9, 0, 1000, 1000, samples, Map.of(), Map.of(), new Allocations()), 8)
                .running())
        .isEqualTo(shares);
    assertThat(
            of(new Sightings(1e9, 0, 250, 250, samples, Map.of(), Map.of(), new Allocations()), 1)
                .running())
        .isEqualTo(shares);
  }

  @Test
  void threadsBeyondTheSamplersFiveDoNotFavourNativeCode() {
    // Eight threads are in Java, and two in native code beside the lifeline.
    Sightings seen =
        new Sightings(
            1e9, 0, 900, 300, Map.of(ONE, 4500.0), Map.of(TWO, 600.0), Map.of(), new Allocations());
    Profile profile =
        Profile.of(seen, new Totals(1e10, 1e6, Map.of(), Map.of("alloc", 100.0)), 10, 16);

    assertThat(profile.running().get(ONE)).isCloseTo(8000, within(1e-6));
    assertThat(profile.running().get(TWO)).isCloseTo(2000, within(1e-6));
    assertThat(new Caveats(List.of(profile), List.of(profile)).all())
        .singleElement()
        .asString()
        .startsWith("More threads ran");
  }

  @Test
  void busyPoolDoesNotMakeTheBenchmarksThreadSeemUnsampled() {
    Trace pool = new Trace(Trace.Role.BACKGROUND, Profiles.frames("p.Pool.work"), null);
    Profile profile =
        of(
            new Sightings(
                1e9,
                0,
                1000,
                1000,
                Map.of(ONE, 500.0, pool, 4500.0),
                Map.of(),
                Map.of(),
                new Allocations()),
            1);

    assertThat(profile.running()).isEqualTo(Map.of(ONE, 1000.0, pool, 9000.0));
  }

  private static Profile of(Sightings seen, int threads) {
    return Profile.of(seen, TOTALS, threads, 4);
  }
}
