package dev.abreast.internal.doctor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.abreast.internal.measure.Fork;
import dev.abreast.internal.measure.ForkFailed;
import dev.abreast.internal.measure.Launcher;
import dev.abreast.internal.measure.Pilot;
import dev.abreast.internal.model.Evidence;
import dev.abreast.internal.model.Metric;
import dev.abreast.internal.model.Totals;
import dev.abreast.testing.Cases;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SymptomsTest {
  private static final Duration SLICE = Duration.ofMillis(10);

  private Duration left = Duration.ofMinutes(1);
  private Duration waited = Duration.ZERO;
  private final Watch watch = new Watch(() -> left);

  @Test
  void methodAsQuickAsAnEmptyOneIsDeadCode() {
    assertThat(new Symptoms(twins(0.5, 0, 0), watch).warnings(OptionalDouble.of(0.4)))
        .singleElement()
        .asString()
        .contains("Bench.run", "dead code");
    assertThat(new Symptoms(twins(2, 0, 0), watch).warnings(OptionalDouble.of(0.4))).isEmpty();
  }

  @Test
  void busyMachineDoesNotHideDeadCode() {
    List<Totals> forks = List.of(Cases.fork(1.6, Map.of(Metric.CPU, 0.5)));
    Evidence delayed = Cases.named("p.Bench.run").evidence(Evidence.Status.PAIRED, forks, forks);
    assertThat(new Symptoms(delayed, watch).warnings(OptionalDouble.of(0.4)))
        .singleElement()
        .asString()
        .contains("dead code");
  }

  @Test
  void twoSpeedsAreToldFromPlainNoise() {
    assertThat(warnings(twins(100, 0.01, 0.2, -0.01, -0.19, 0.02, 0)))
        .singleElement()
        .asString()
        .contains("two fork speeds: in 2 of 6 pairs", "22% longer");
    SplittableRandom random = new SplittableRandom(1);
    assertThat(
            Stream.generate(
                    () ->
                        twins(
                            100,
                            DoubleStream.generate(() -> 0.06 * random.nextGaussian())
                                .limit(8)
                                .toArray()))
                .limit(500)
                .filter(noisy -> !warnings(noisy).isEmpty())
                .count())
        .isLessThan(10);
  }

  @Test
  void warmUpThatReachesItsCapIsNeverSteady() throws ForkFailed {
    launcher(slice -> 1).start().run(Pilot.WARMUP_CAP, Fork.Step.WARM_UP, SLICE);
    assertThat(warnings(twins(100, 0)))
        .singleElement()
        .asString()
        .contains("never steady", "perf.warmup");
  }

  @Test
  void costThatGrowsInEveryForkIsNeverSteady() throws ForkFailed {
    for (int fork = 0; fork < 4; fork++) {
      measure(slice -> 100 + 5 * slice);
    }
    assertThat(warnings(twins(100, 0, 0)))
        .singleElement()
        .asString()
        .contains("never steady", "state that grows");
    measure(slice -> 200 - 5 * slice);
    measure(slice -> 200 - 5 * slice);
    assertThat(warnings(twins(100, 0, 0))).isEmpty();
  }

  @Test
  void forkStopsWhenTheTimeIsUp() {
    left = Duration.ofSeconds(-1);
    assertThatThrownBy(() -> measure(slice -> 1)).isInstanceOf(Watch.OutOfTime.class);
  }

  @Test
  void forkCountsOnce() throws ForkFailed {
    measure(slice -> 1);
    assertThat(watch.forks()).hasSize(1);
  }

  @Test
  void neitherAHungStartNorALongSliceOutlastsTheTime() throws ForkFailed {
    Fork fork = launcher(slice -> 1).start();
    assertThatThrownBy(() -> fork.run(Duration.ofMinutes(2), Fork.Step.MEASURE, SLICE))
        .isInstanceOf(Watch.OutOfTime.class);

    fork.awaitReady(Duration.ofHours(1));
    assertThat(waited).isEqualTo(left.plusSeconds(1));
  }

  private List<String> warnings(Evidence evidence) {
    return new Symptoms(evidence, watch).warnings(OptionalDouble.empty());
  }

  private static Evidence twins(double cost, double... logRatios) {
    return Cases.named("p.Bench.run")
        .evidence(
            Evidence.Status.PAIRED,
            Collections.nCopies(logRatios.length, Cases.fork(cost, Map.of())),
            DoubleStream.of(logRatios)
                .mapToObj(ratio -> Cases.fork(cost * Math.exp(ratio), Map.of()))
                .toList());
  }

  private void measure(IntToDoubleFunction cost) throws ForkFailed {
    try (Fork fork = launcher(cost).start()) {
      for (int slice = 0; slice < 12; slice++) {
        fork.run(SLICE, slice == 11 ? Fork.Step.LAST : Fork.Step.MEASURE, SLICE);
      }
      // A pilot asks twice.
      fork.finished();
      fork.finished();
    }
  }

  private Launcher launcher(IntToDoubleFunction cost) {
    return watch.around(
        () ->
            new Fork() {
              private int slices;

              @Override
              public void awaitReady(Duration patience) {
                waited = patience;
              }

              @Override
              public Slice run(Duration length, Step step, Duration patience) {
                double nanos = (double) length.toNanos();
                return new Slice(nanos, nanos, nanos / cost.applyAsDouble(slices++), 0);
              }

              @Override
              public Finished finished() {
                return new Finished(Cases.fork(1, Map.of()), 0);
              }

              @Override
              public void close() {}
            });
  }
}
