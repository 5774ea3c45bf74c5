package dev.abreast.internal.doctor;

import dev.abreast.internal.measure.Fork;
import dev.abreast.internal.measure.ForkFailed;
import dev.abreast.internal.measure.Launcher;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Notes what the forks of one case do slice by slice, and stops them when the time is up. */
final class Watch {
  /** The time ran out in the middle of a fork. */
  static final class OutOfTime extends RuntimeException {
    OutOfTime() {
      super(null, null, false, false);
    }
  }

  private final Supplier<Duration> timeLeft;
  private final List<List<Fork.Slice>> finished = new ArrayList<>();
  private double longestWarmup;

  Watch(Supplier<Duration> timeLeft) {
    this.timeLeft = timeLeft;
  }

  Launcher around(Launcher launcher) {
    return () -> new Watched(launcher.start());
  }

  /** The measured slices of each fork that ran to its end. */
  List<List<Fork.Slice>> forks() {
    return finished;
  }

  Duration longestWarmup() {
    return Duration.ofNanos((long) longestWarmup);
  }

  private final class Watched implements Fork {
    private final Fork fork;
    private final List<Slice> measured = new ArrayList<>();
    private double warmup;

    Watched(Fork fork) {
      this.fork = fork;
    }

    @Override
    public void awaitReady(Duration patience) throws ForkFailed {
      fork.awaitReady(patience);
    }

    @Override
    public Slice run(Duration length, Step step, Duration patience) throws ForkFailed {
      Duration left = timeLeft.get();
      if (left.isNegative()) {
        throw new OutOfTime();
      }
      // A fork that hangs must not hold the run beyond its time either.
      boolean hurried = left.compareTo(patience) < 0;
      Slice slice;
      try {
        slice = fork.run(length, step, hurried ? left.plusSeconds(1) : patience);
      } catch (ForkFailed e) {
        if (timeLeft.get().isNegative()) {
          throw new OutOfTime();
        }
        throw e;
      }
      if (step == Step.WARM_UP) {
        warmup += slice.busy();
        longestWarmup = Math.max(longestWarmup, warmup);
      } else {
        measured.add(slice);
      }
      return slice;
    }

    @Override
    public Finished finished() {
      finished.add(List.copyOf(measured));
      return fork.finished();
    }

    @Override
    public void close() {
      fork.close();
    }
  }
}
