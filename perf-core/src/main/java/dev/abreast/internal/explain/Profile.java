package dev.abreast.internal.explain;

import dev.abreast.internal.model.Totals;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * One fork's cost, shared out among its stacks: nanoseconds or bytes per operation.
 *
 * @param running the time of the stacks that ran, as against those that were blocked
 * @param elsewhere the time that belongs to no stack, by its name
 * @param samples how many samples the running time rests on
 * @param crowded whether more threads ran than the recorder can keep up with, so that the samples
 *     are only shares of the cost
 */
record Profile(
    double cost,
    Map<Trace, Double> running,
    Map<Trace, Double> blocked,
    Map<Trace, Double> allocated,
    Map<String, Double> elsewhere,
    double samples,
    boolean crowded) {
  static final String COLLECTOR = "[garbage collection]";
  static final String UNSAMPLED = "[not sampled]";

  /** The sampler takes at most this many threads each time it wakes. */
  private static final int THREADS_PER_TICK = 5;

  /** With this many samples a tick on average, some ticks had to leave threads out. */
  private static final double NEARLY_FULL = 4;

  private static final Frame BLOCKED = Frame.label("blocked");

  /**
   * A sample stands for one tick of the sampler, and not for a share of the cost. The recorder
   * cannot sample a thread in the JVM's own code, so with shares, more time there would make every
   * method seem slower.
   */
  static Profile of(Sightings seen, Totals totals, int threads, int cores) {
    double awake = seen.time() - seen.paused();
    double perTick = awake / Math.max(1, seen.ticks());
    double perRound = awake / Math.max(1, seen.rounds());

    double collecting = seen.paused() * totals.nanos() / seen.time();
    double left = Math.max(0, totals.nanos() - collecting - sum(seen.blocked(), Profile::timed));

    // Threads in native code are sampled apart, so only those in Java lose samples to a crowd.
    boolean full =
        threads > THREADS_PER_TICK
            || (seen.ticks() > 0 && sum(seen.inJava(), any -> true) > NEARLY_FULL * seen.ticks());
    double timedInJava = sum(seen.inJava(), Profile::timed);
    double leftForJava = left - perRound * sum(seen.inNative(), Profile::timed);
    double perSample =
        full && timedInJava > 0 && leftForJava > awake / 2
            ? Math.max(perTick, leftForJava / timedInJava)
            : perTick;
    Map<Trace, Double> running = new HashMap<>();
    seen.inJava().forEach((trace, count) -> running.merge(trace, count * perSample, Double::sum));
    seen.inNative().forEach((trace, count) -> running.merge(trace, count * perRound, Double::sum));
    double sampled = sum(running, Profile::timed);

    // The sampler waits for a thread that has no core, and so ticks more slowly while they run.
    boolean crowded = full || threads > cores;
    boolean ticksTell = seen.ticks() > 0 && !crowded && sampled <= left;
    double scale = ticksTell || sampled == 0 ? 1 : left / sampled;

    double perOp = 1 / totals.ops();

    return new Profile(
        totals.cost(),
        shown(running, scale * perOp),
        shown(seen.blocked(), perOp),
        shown(seen.allocations().perOperation(totals), 1),
        Map.of(
            COLLECTOR, collecting * perOp, UNSAMPLED, Math.max(0, left - scale * sampled) * perOp),
        sum(seen.inJava(), Trace::shown) + sum(seen.inNative(), Trace::shown),
        crowded);
  }

  /** The time of each stack, running or blocked. */
  Map<Trace, Double> time() {
    Map<Trace, Double> time = new HashMap<>(running);
    blocked.forEach((trace, nanos) -> time.merge(trace.endingIn(BLOCKED), nanos, Double::sum));
    return time;
  }

  /** Moves time that belongs to no stack to these, which share it by their weights. */
  Profile moving(Map<String, Double> amounts, Map<Trace, Double> weights) {
    Map<String, Double> left = new HashMap<>(elsewhere);
    Map<Trace, Double> more = new HashMap<>(running);
    amounts.forEach(
        (name, nanos) -> {
          left.merge(name, -nanos, Double::sum);
          weights.forEach((trace, weight) -> more.merge(trace, weight * nanos, Double::sum));
        });
    return new Profile(cost, more, blocked, allocated, left, samples, crowded);
  }

  double elsewhere(String name) {
    return elsewhere.getOrDefault(name, 0.0);
  }

  double bytes() {
    return sum(allocated, Trace::shown);
  }

  private static boolean timed(Trace trace) {
    return trace.role() == Trace.Role.BENCHMARK || trace.role() == Trace.Role.LOOP;
  }

  private static double sum(Map<Trace, Double> amounts, Predicate<Trace> wanted) {
    return amounts.entrySet().stream()
        .filter(each -> wanted.test(each.getKey()))
        .mapToDouble(Map.Entry::getValue)
        .sum();
  }

  private static Map<Trace, Double> shown(Map<Trace, Double> amounts, double factor) {
    return amounts.entrySet().stream()
        .filter(each -> each.getKey().shown())
        .collect(Collectors.toMap(Map.Entry::getKey, each -> each.getValue() * factor));
  }
}
