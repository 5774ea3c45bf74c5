package dev.abreast.internal.check;

import dev.abreast.internal.classes.Footprint;
import dev.abreast.internal.measure.Fork;
import dev.abreast.internal.measure.ForkFailed;
import dev.abreast.internal.measure.Launcher;
import dev.abreast.internal.measure.Sampler;
import dev.abreast.internal.model.Evidence.Status;
import dev.abreast.internal.model.Failure;
import dev.abreast.internal.model.Subject;
import dev.abreast.internal.model.Words;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * Tells whether a change that lies in classes alone can reach a case. If the baseline's fork loads
 * none of them, the candidate's would run the very same code.
 */
final class Screening {
  private final Subject old;
  private final Trace baseline;
  private final Trace candidate;
  private final List<String> changed;
  private final Reaches reaches;
  private final Function<String, Task> unchanged;

  /** Takes how to make the task of a case that is unchanged for some reason. */
  Screening(
      Subject old,
      Trace baseline,
      Trace candidate,
      List<String> changed,
      Reaches reaches,
      Function<String, Task> unchanged) {
    this.old = old;
    this.baseline = baseline;
    this.candidate = candidate;
    this.changed = changed;
    this.reaches = reaches;
    this.unchanged = unchanged;
  }

  /** Decides by what is already known, or else leaves the task to be decided by a fork. */
  Task recall(Task measuring) {
    return baseline
        .recall(reaches)
        .map(footprint -> decide(measuring, footprint))
        .orElseGet(() -> measuring.after(this));
  }

  /** Runs one fork of full length. Whatever goes wrong with it leaves the case to be measured. */
  Task run(Task measuring, Sampler.Conditions conditions, Paces paces) {
    Launcher watched = () -> new UntilReached(baseline.launcher().forPilot().start());
    Sampler alone = Sampler.lone(old, watched, Status.ALONE, List.of(), conditions);
    alone.extendTo(1, done -> {});
    if (alone.hadBriefPilot()) {
      alone.extendTo(2, done -> {});
    }
    paces.learn(alone);
    Optional<Footprint> seen =
        alone.evidence().candidate().isEmpty() ? Optional.empty() : baseline.seen();
    seen.map(baseline::reach).ifPresent(reaches::keep);
    return seen.map(footprint -> decide(measuring, footprint)).orElse(measuring);
  }

  private Task decide(Task measuring, Footprint footprint) {
    return footprint
        .reachedBy(changed)
        .map(measuring::because)
        .orElseGet(
            () ->
                unchanged
                    .apply("It runs none of the changed classes: " + Words.some(changed) + ".")
                    .learning(() -> Optional.of(candidate.reach(footprint))));
  }

  /** Ends a fork once it has loaded a changed class, since the rest could not alter the answer. */
  private final class UntilReached implements Fork {
    private final Fork fork;
    private int slices;

    UntilReached(Fork fork) {
      this.fork = fork;
    }

    @Override
    public void awaitReady(Duration patience) throws ForkFailed {
      fork.awaitReady(patience);
    }

    @Override
    public Slice run(Duration length, Step step, Duration patience) throws ForkFailed {
      // Most classes load early, so the log is read ever more rarely.
      if (Integer.bitCount(slices++) == 1
          && baseline
              .seen()
              .filter(seen -> changed.stream().anyMatch(seen.classes()::contains))
              .isPresent()) {
        // This runs the teardown.
        fork.run(length, Step.LAST, patience);
        throw new ForkFailed(new Failure("It runs a changed class", ""));
      }
      return fork.run(length, step, patience);
    }

    @Override
    public Finished finished() {
      return fork.finished();
    }

    @Override
    public void close() {
      fork.close();
    }
  }
}
