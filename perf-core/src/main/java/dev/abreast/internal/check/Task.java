package dev.abreast.internal.check;

import dev.abreast.internal.measure.Forecast;
import dev.abreast.internal.measure.Sampler;
import dev.abreast.internal.measure.Witness;
import dev.abreast.internal.model.Evidence;
import dev.abreast.internal.model.Evidence.Status;
import dev.abreast.internal.model.Subject;
import java.util.List;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * What is to be done for one case.
 *
 * @param forks how many forks it will probably take
 * @param likeForLike where the benchmark's own code differs, a sampler of the candidate's benchmark
 *     on both sides' classes
 */
record Task(Witness witness, int forks, @Nullable Witness likeForLike) {
  static Task settled(Subject subject, Status status, List<String> notes) {
    return new Task(new Settled(Evidence.unmeasured(subject, status, notes)), 0, null);
  }

  static Task lone(
      Subject subject,
      Side side,
      Status status,
      List<String> notes,
      Sampler.Conditions conditions) {
    return new Task(
        Sampler.lone(subject, side.harness(subject).launcher(subject), status, notes, conditions),
        Sampler.LONE_FORKS,
        null);
  }

  static Task paired(Witness witness, @Nullable Witness likeForLike) {
    return new Task(witness, 2 * Forecast.TYPICAL_PAIRS, likeForLike);
  }

  boolean paired() {
    return forks > Sampler.LONE_FORKS;
  }

  Subject subject() {
    return witness.evidence().subject();
  }

  private record Settled(Evidence evidence) implements Witness {
    @Override
    public void extendTo(int pairs, IntConsumer progress) {
      // There is nothing to measure.
    }
  }
}
