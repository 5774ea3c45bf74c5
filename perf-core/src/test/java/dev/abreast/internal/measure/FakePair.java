package dev.abreast.internal.measure;

import static org.assertj.core.api.Assertions.assertThat;

import dev.abreast.internal.model.Evidence;
import dev.abreast.testing.Cases;
import java.util.List;

/** A case with two made-up sides, A the baseline and B the candidate, on two cores. */
final class FakePair {
  final FakeSide.Machine machine = new FakeSide.Machine();
  final FakeSide baseline = new FakeSide('A', machine);
  final FakeSide candidate = new FakeSide('B', machine);
  final Cases cases = Cases.named("p.Bench.call");
  Sampler.Conditions conditions = new Sampler.Conditions(false, null, 2);

  Evidence measure(int pairs) {
    return extend(
        Sampler.paired(cases.subject(), baseline, candidate, List.of(), conditions), pairs);
  }

  Evidence measureAlone(Evidence.Status status) {
    return extend(Sampler.lone(cases.subject(), candidate, status, List.of(), conditions), 6);
  }

  private Evidence extend(Sampler sampler, int pairs) {
    sampler.extendTo(pairs, done -> {});
    assertThat(machine.alive).as("forks left alive").isZero();
    return sampler.evidence();
  }
}
