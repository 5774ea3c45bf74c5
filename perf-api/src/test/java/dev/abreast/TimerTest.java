package dev.abreast;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TimerTest {
  private final Timer timer = new Timer("parse");

  @Test
  void busyPhaseHasWallUserAndSystemTime() {
    try (Timer.Phase phase = timer.start()) {
      long start = Clocks.cpu();
      while (Clocks.cpu() - start < 80_000_000) {
        Thread.onSpinWait();
      }
    }

    Map<String, Long> totals = totals();
    assertThat(totals).containsEntry("time.parse.count", 1L);
    assertThat(totals.get("time.parse.wall")).isGreaterThan(60_000_000);
    assertThat(totals.get("time.parse.sys")).isNotNegative();
    assertThat(totals.get("time.parse.user") + totals.get("time.parse.sys"))
        .isGreaterThanOrEqualTo(80_000_000);
  }

  @Test
  void sleepIsWallTimeAndNotCpuTime() throws InterruptedException {
    try (Timer.Phase phase = timer.start()) {
      Thread.sleep(200);
    }

    Map<String, Long> totals = totals();
    assertThat(totals.get("time.parse.wall")).isGreaterThan(190_000_000);
    assertThat(totals.get("time.parse.user") + totals.get("time.parse.sys")).isLessThan(60_000_000);
  }

  @Test
  void secondCloseDoesNothing() {
    Timer.Phase phase = timer.start();
    phase.close();
    Map<String, Long> once = totals();
    phase.close();

    assertThat(totals()).isEqualTo(once).containsEntry("time.parse.count", 1L);
  }

  @Test
  void cpuTimeIsUnknownWhenAnotherThreadCloses() throws InterruptedException {
    Timer.Phase phase = timer.start();
    Thread.sleep(60);
    Thread other = new Thread(phase::close);
    other.start();
    other.join();

    assertThat(totals().get("time.parse.wall")).isPositive();
    assertThat(totals())
        .containsEntry("time.parse.user", null)
        .containsEntry("time.parse.sys", null);
  }

  @ParameterizedTest
  @CsvSource({
    "0, 0, true",
    "0, 1, false",
    "49, 1, false",
    "50, 1, true",
    "240, 1000000, false",
    "250, 1000000, true"
  })
  void clockWithTicksOfTenNeedsEnoughOfThem(long total, long runs, boolean resolves) {
    assertThat(Clocks.resolves(10, total, runs)).isEqualTo(resolves);
  }

  private Map<String, Long> totals() {
    Map<String, Long> totals = new HashMap<>();
    timer.addTotalsTo(totals);
    return totals;
  }
}
