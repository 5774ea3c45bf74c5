package dev.abreast.internal.measure;

import dev.abreast.internal.model.Benchmark;
import dev.abreast.internal.model.Mode;
import dev.abreast.internal.model.Subject;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Runs the first forks of a case and chooses the plan for the rest. It then measures by that plan,
 * so that its forks are not wasted.
 */
final class Pilot {
  static final Duration WARMUP_CAP = Duration.ofSeconds(20);
  static final Duration FORK_TIME = Duration.ofSeconds(1);

  private static final Duration LONGEST_FORK_TIME = Duration.ofSeconds(5);
  private static final Duration SLICE = Duration.ofMillis(10);

  /** A slice this many times its length held a pause. */
  private static final int PAUSE = 5;

  /** A fork should hold about this many times its longest pause. */
  private static final int PAUSES_PER_FORK = 15;

  /**
   * What the pilot found.
   *
   * @param capped whether warm-up was cut off before it was steady
   */
  record Flight(Plan plan, List<Fork.Finished> finished, boolean capped) {}

  private final Subject subject;
  private final Patience patience;
  private final int cores;

  Pilot(Subject subject, Patience patience, int cores) {
    this.subject = subject;
    this.patience = patience;
    this.cores = cores;
  }

  Flight fly(List<Launcher> sides) throws ForkFailed {
    if (subject.id().mode() == Mode.SINGLE_SHOT) {
      Plan plan = Plan.Shots.of(subject.benchmark());
      try (Turns turns = Turns.start(sides, patience, false)) {
        plan.run(turns, 0);
        return new Flight(plan, turns.finished(), false);
      }
    }
    Duration least = Duration.ZERO;
    while (true) {
      try (Turns turns = Turns.start(sides, patience, false)) {
        Plan.Timed plan = warmUp(turns, least);
        boolean capped = subject.warmup() == null && plan.warmup().compareTo(WARMUP_CAP) >= 0;
        List<List<Fork.Slice>> rounds = turns.measure(plan.slice(), plan.rounds());
        if (subject.warmup() != null || capped || jitStayedQuiet(rounds)) {
          return new Flight(plan, turns.finished(), capped);
        }
        // That was a false plateau.
        least =
            Plan.shorter(WARMUP_CAP, plan.warmup().plus(plan.slice().multipliedBy(plan.rounds())));
      }
    }
  }

  /** The length of a slice for a quick operation. */
  static Duration firstSlice(Subject subject, int cores) {
    Duration forkTime = Objects.requireNonNullElse(subject.forkTime(), FORK_TIME);
    if (subject.benchmark().fixtures().iteration()) {
      Duration annotated = subject.benchmark().measurement().time();
      return annotated == null || annotated.isZero()
          ? Plan.shorter(FORK_TIME, forkTime)
          : annotated;
    }
    // Threads that share a core need many of the scheduler's turns in each slice.
    int threads = subject.id().threads();
    long factor = threads <= cores ? 1 : Math.min(50, Math.max(10, 4L * threads / cores));
    return Plan.shorter(SLICE.multipliedBy(factor), forkTime);
  }

  private Plan.Timed warmUp(Turns turns, Duration least) throws ForkFailed {
    boolean fixedSlice = subject.benchmark().fixtures().iteration();
    Duration first = firstSlice(subject, cores);
    Duration slice = first;
    List<WarmupCurve> curves = Stream.generate(WarmupCurve::new).limit(turns.sides()).toList();
    while (!warm(curves, least)) {
      List<Fork.Slice> round = turns.round(slice, Fork.Step.WARM_UP);
      for (int side = 0; side < curves.size(); side++) {
        curves.get(side).add(round.get(side));
      }
      if (!fixedSlice) {
        // The quicker side gets about as long as one call takes on the slower.
        double call = round.stream().mapToDouble(this::callNanos).max().orElse(0);
        slice = Plan.longer(first, Plan.shorter(FORK_TIME, Duration.ofNanos((long) (0.8 * call))));
      }
    }
    Duration lasts =
        subject.id().threads() > cores
            ? slice
            : Plan.longer(slice, longest(curves, WarmupCurve::typicalSlice));
    Duration pause = longest(curves, WarmupCurve::longestLateSlice);
    boolean pauses =
        subject.warmup() == null
            && subject.id().threads() <= cores
            && pause.compareTo(lasts.multipliedBy(PAUSE)) > 0;
    Duration forkTime = subject.forkTime();
    if (forkTime == null) {
      forkTime =
          pauses
              ? Plan.longer(
                  FORK_TIME, Plan.shorter(LONGEST_FORK_TIME, pause.multipliedBy(PAUSES_PER_FORK)))
              : FORK_TIME;
    }
    int rounds = Plan.roundsFor(forkTime, lasts);
    Duration warmup = Objects.requireNonNullElse(subject.warmup(), leastBusy(curves));
    Duration jitter = pauses ? Plan.shorter(forkTime, pause.multipliedBy(4)) : Duration.ZERO;
    boolean even = subject.forkTime() == null || rounds > 1;
    return new Plan.Timed(slice, warmup, even ? rounds + rounds % 2 : rounds, jitter, fixedSlice);
  }

  private double callNanos(Fork.Slice slice) {
    Benchmark benchmark = subject.benchmark();
    int batch = subject.id().mode() == Mode.SAMPLE_TIME ? 1 : benchmark.warmup().batch();
    return slice.nanos() / slice.ops() * benchmark.opsPerInvocation() / batch;
  }

  private boolean warm(List<WarmupCurve> curves, Duration least) {
    Duration busy = leastBusy(curves);
    if (subject.warmup() != null) {
      return busy.compareTo(subject.warmup()) >= 0;
    }
    return busy.compareTo(WARMUP_CAP) >= 0
        || (busy.compareTo(least) >= 0 && curves.stream().allMatch(WarmupCurve::steady));
  }

  private static boolean jitStayedQuiet(List<List<Fork.Slice>> rounds) {
    // The last slice also runs the teardown, which is new code to the JIT.
    List<List<Fork.Slice>> inner = rounds.subList(0, rounds.size() - 1);
    return inner.isEmpty()
        || IntStream.range(0, inner.get(0).size())
            .noneMatch(
                side ->
                    inner.get(inner.size() - 1).get(side).jit() - inner.get(0).get(side).jit()
                        > 2
                            * WarmupCurve.QUIET_JIT
                            * inner.stream().mapToDouble(round -> round.get(side).busy()).sum());
  }

  private static Duration leastBusy(List<WarmupCurve> curves) {
    return Duration.ofNanos((long) curves.stream().mapToDouble(WarmupCurve::busy).min().orElse(0));
  }

  private static Duration longest(List<WarmupCurve> curves, ToDoubleFunction<WarmupCurve> nanos) {
    return Duration.ofNanos((long) curves.stream().mapToDouble(nanos).max().orElse(0));
  }
}
