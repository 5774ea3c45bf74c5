package dev.abreast.internal.check;

import dev.abreast.internal.measure.Forecast;
import dev.abreast.internal.measure.Sampler;
import dev.abreast.internal.measure.Witness;
import dev.abreast.internal.model.Evidence;
import dev.abreast.internal.model.Evidence.Status;
import dev.abreast.internal.model.Reach;
import dev.abreast.internal.model.Subject;
import java.util.List;
import java.util.Optional;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What is to be done for one case.
 *
 * @param forks how many forks it will probably take
 * @param likeForLike where the benchmark's own code differs, a sampler of the candidate's benchmark
 *     on both sides' classes
 * @param reason why it is measured or is not, in a few words
 * @param screening what must first tell whether the case is to be measured at all
 * @param reach gives the classes that the case ran on the candidate, once the task is done
 */
record Task(
    Witness witness,
    int forks,
    @Nullable Witness likeForLike,
    String reason,
    @Nullable Screening screening,
    Supplier<Optional<Reach>> reach) {
  private Task(Witness witness, int forks, @Nullable Witness likeForLike) {
    this(witness, forks, likeForLike, "", null, Optional::empty);
  }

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

  Task because(String why) {
    return new Task(witness, forks, likeForLike, why, screening, reach);
  }

  Task after(@Nullable Screening first) {
    return new Task(witness, forks, likeForLike, reason, first, reach);
  }

  Task learning(Supplier<Optional<Reach>> found) {
    return new Task(witness, forks, likeForLike, reason, screening, found);
  }

  /** The forks that it takes whatever its screening finds. That is a pilot, and counts double. */
  int sureForks() {
    return screening == null ? forks : 2;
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
