package dev.abreast.internal.measure;

import dev.abreast.internal.model.Benchmark;
import dev.abreast.internal.model.Mode;
import dev.abreast.internal.model.Subject;
import dev.abreast.internal.model.Warmup;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;

/**
 * Runs the first forks of a case and chooses the plan for the rest. It then measures by that plan,
 * so that its forks are not wasted.
 */
public final class Pilot {
  public static final Duration WARMUP_CAP = Duration.ofSeconds(20);
  static final Duration FORK_TIME = Duration.ofSeconds(1);

  private static final Duration LONGEST_FORK_TIME = Duration.ofSeconds(5);
  static final Duration SLICE = Duration.ofMillis(10);

  /** A slice this many times its length held a pause. */
  private static final int PAUSE = 5;

  /** A fork should hold about this many times its longest pause. */
  private static final int PAUSES_PER_FORK = 15;

  /** A cost that falls this many times over within a fork is warm-up, and not the machine. */
  private static final int LATE_FALL = 2;

  /**
   * What the pilot found.
   *
   * @param capped whether warm-up was cut off before it was steady
   * @param curves each side's warm-up; none where the plan fixes it
   * @param lost the time spent on forks that a false plateau spoilt
   * @param brief whether later forks will measure for longer than these did
   */
  record Flight(
      Plan plan,
      List<Fork.Finished> finished,
      boolean capped,
      List<List<Warmup.Point>> curves,
      Duration lost,
      boolean brief) {}

  /**
   * What warm-up showed.
   *
   * @param slice the length to ask for
   * @param lasts how long such a slice really takes
   */
  private record Pace(Duration slice, Duration lasts, Duration warmup, Duration longestSlice) {}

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
        return new Flight(plan, turns.finished(), false, List.of(), Duration.ZERO, false);
      }
    }
    if (Duration.ZERO.equals(subject.warmup())) {
      return flyCold(sides);
    }
    Duration least = Duration.ZERO;
    long start = System.nanoTime();
    while (true) {
      Duration lost = Duration.ofNanos(System.nanoTime() - start);
      List<WarmupCurve> curves = Stream.generate(WarmupCurve::new).limit(sides.size()).toList();
      try (Turns turns = Turns.start(sides, patience, false)) {
        Pace pace = warmUp(turns, curves, least);
        Plan.Timed plan = plan(pace, pace.longestSlice());
        boolean capped = subject.warmup() == null && plan.warmup().compareTo(WARMUP_CAP) >= 0;
        List<List<Fork.Slice>> rounds = turns.measure(plan.slice(), plan.rounds());
        // Forks that work while they wait say nothing of warm-up, and will not run abreast again.
        boolean unsound =
            sides.size() > 1
                && turns.finished().stream()
                    .anyMatch(fork -> fork.waiting() > Sampler.MOST_WORK_WHILE_WAITING);
        if (subject.warmup() != null || capped || unsound || stayedSteady(rounds)) {
          // A pause that is rarer than warm-up was long shows only now.
          Duration longestSlice = Plan.longer(pace.longestSlice(), longestOf(rounds));
          Plan.Timed full = plan(pace, longestSlice);
          // Code that has fooled the pilot once keeps every margin.
          boolean plain = least.isZero() && !capped && !unsound;
          return new Flight(
              plain ? Shortcut.of(subject, full, curves, bySide(rounds)) : full,
              turns.finished(),
              capped,
              curves.stream().map(WarmupCurve::points).toList(),
              lost,
              full.rounds() > plan.rounds());
        }
        // That was a false plateau. Doubling keeps the false starts few.
        Duration seen = plan.warmup().plus(plan.slice().multipliedBy(plan.rounds()));
        least = Plan.shorter(WARMUP_CAP, Plan.longer(seen, plan.warmup().multipliedBy(2)));
      }
    }
  }

  /** With no warm-up, only the measured slices can tell how many of them fill a fork. */
  private Flight flyCold(List<Launcher> sides) throws ForkFailed {
    Duration first = firstSlice(subject, cores);
    Duration forkTime = Objects.requireNonNullElse(subject.forkTime(), FORK_TIME);
    Duration slice = first;
    Duration lasts = first;
    int rounds = 1;
    try (Turns turns = Turns.start(sides, patience, false)) {
      for (; lasts.multipliedBy(rounds).compareTo(forkTime) < 0; rounds++) {
        List<Fork.Slice> round = turns.round(slice, Fork.Step.MEASURE);
        slice = nextSlice(round);
        lasts = Plan.longer(first, longestCall(round));
      }
      turns.measure(slice, 1);
      Plan plan = new Plan.Timed(slice, Duration.ZERO, rounds, Duration.ZERO, fixedSlice());
      return new Flight(plan, turns.finished(), false, List.of(), Duration.ZERO, false);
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

  private Pace warmUp(Turns turns, List<WarmupCurve> curves, Duration least) throws ForkFailed {
    Duration slice = firstSlice(subject, cores);
    while (!warm(curves, least)) {
      List<Fork.Slice> round = turns.round(slice, Fork.Step.WARM_UP);
      for (int side = 0; side < curves.size(); side++) {
        curves.get(side).add(round.get(side));
      }
      slice = nextSlice(round);
    }
    return new Pace(
        slice,
        subject.id().threads() > cores
            ? slice
            : Plan.longer(slice, longest(curves, WarmupCurve::typicalSlice)),
        Objects.requireNonNullElse(subject.warmup(), leastBusy(curves)),
        longest(curves, WarmupCurve::longestLateSlice));
  }

  private Plan.Timed plan(Pace pace, Duration longestSlice) {
    boolean pauses =
        subject.warmup() == null
            && subject.id().threads() <= cores
            && longestSlice.compareTo(pace.lasts().multipliedBy(PAUSE)) > 0;
    Duration pause = pauses ? longestSlice : Duration.ZERO;
    Duration forkTime =
        Objects.requireNonNullElse(
            subject.forkTime(),
            Plan.longer(
                FORK_TIME, Plan.shorter(LONGEST_FORK_TIME, pause.multipliedBy(PAUSES_PER_FORK))));
    int rounds = Plan.roundsFor(forkTime, pace.lasts());
    boolean even = subject.forkTime() == null || rounds > 1;
    return new Plan.Timed(
        pace.slice(),
        pace.warmup(),
        even ? rounds + rounds % 2 : rounds,
        Plan.shorter(forkTime, pause.multipliedBy(4)),
        fixedSlice());
  }

  /** The quicker side gets about as long as one call takes on the slower. */
  private Duration nextSlice(List<Fork.Slice> round) {
    Duration first = firstSlice(subject, cores);
    Duration mostOfACall = longestCall(round).multipliedBy(4).dividedBy(5);
    return fixedSlice() ? first : Plan.longer(first, Plan.shorter(FORK_TIME, mostOfACall));
  }

  private boolean fixedSlice() {
    return subject.benchmark().fixtures().iteration();
  }

  private Duration longestCall(List<Fork.Slice> round) {
    return Duration.ofNanos((long) round.stream().mapToDouble(this::callNanos).max().orElse(0));
  }

  private double callNanos(Fork.Slice slice) {
    Benchmark benchmark = subject.benchmark();
    Benchmark.Iterations seen =
        Duration.ZERO.equals(subject.warmup()) ? benchmark.measurement() : benchmark.warmup();
    int batch = subject.id().mode() == Mode.SAMPLE_TIME ? 1 : seen.batch();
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

  private static boolean stayedSteady(List<List<Fork.Slice>> rounds) {
    // The last slice also runs the teardown, which is new code to the JIT.
    List<List<Fork.Slice>> inner = rounds.subList(0, rounds.size() - 1);
    return inner.isEmpty()
        || bySide(inner).stream().allMatch(slices -> jitStayedQuiet(slices) && !costFell(slices));
  }

  private static List<List<Fork.Slice>> bySide(List<List<Fork.Slice>> rounds) {
    return IntStream.range(0, rounds.get(0).size())
        .mapToObj(side -> rounds.stream().map(round -> round.get(side)).toList())
        .toList();
  }

  private static boolean jitStayedQuiet(List<Fork.Slice> slices) {
    double jit = slices.get(slices.size() - 1).jit() - slices.get(0).jit();
    // A JVM may have no clock for its compiler.
    return Double.isNaN(jit)
        || jit <= 2 * WarmupCurve.QUIET_JIT * slices.stream().mapToDouble(Fork.Slice::busy).sum();
  }

  /** One short compilation can change the cost. Medians, since a pause is not warm-up. */
  private static boolean costFell(List<Fork.Slice> slices) {
    double[] costs = slices.stream().mapToDouble(slice -> slice.nanos() / slice.ops()).toArray();
    int third = costs.length / 3;
    return third >= 3
        && StatUtils.percentile(costs, 0, third, 50)
            > LATE_FALL * StatUtils.percentile(costs, costs.length - third, third, 50);
  }

  private static Duration longestOf(List<List<Fork.Slice>> rounds) {
    return Duration.ofNanos(
        (long) rounds.stream().flatMap(List::stream).mapToDouble(Fork.Slice::busy).max().orElse(0));
  }

  private static Duration leastBusy(List<WarmupCurve> curves) {
    return Duration.ofNanos((long) curves.stream().mapToDouble(WarmupCurve::busy).min().orElse(0));
  }

  private static Duration longest(List<WarmupCurve> curves, ToDoubleFunction<WarmupCurve> nanos) {
    return Duration.ofNanos((long) curves.stream().mapToDouble(nanos).max().orElse(0));
  }
}
