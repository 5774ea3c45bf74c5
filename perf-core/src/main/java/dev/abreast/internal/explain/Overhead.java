package dev.abreast.internal.explain;

import dev.abreast.internal.model.Explanation.Finding;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Work that the JVM does for a method where the recorder sees no stack. Where such time differs
 * between the sides, and so does what causes it, the difference is charged to the causes.
 */
enum Overhead {
  /** Copying into new arrays, filling in stack traces and collecting: at most 5 ns a byte. */
  ALLOCATING("allocating", 5),
  /** Spinning for a lock and waking its waiters: at most 20 times as long as was spent blocked. */
  LOCKING("contending", 20);

  private final String label;

  /** Keeps a small cause from taking the blame for a large difference. */
  final double mostNanosPerUnit;

  Overhead(String label, double mostNanosPerUnit) {
    this.label = label;
    this.mostNanosPerUnit = mostNanosPerUnit;
  }

  /** Takes the methods that differ in this cause. The side that has more of it is charged. */
  Contrast charge(Contrast sides, List<Finding> findings) {
    List<Finding> causes =
        findings.stream()
            .filter(finding -> finding.self().low() > 0 || finding.self().high() < 0)
            .toList();
    double direction =
        Math.signum(causes.stream().mapToDouble(cause -> cause.self().growth()).sum());
    Map<String, Double> extra =
        causes.stream()
            .filter(cause -> direction * cause.self().growth() > 0)
            .collect(Collectors.toMap(Finding::method, cause -> Math.abs(cause.self().growth())));
    Code code = sides.code();
    return direction > 0
        ? new Contrast(
            sides.baseline(), charge(sides.candidate(), sides.baseline(), extra, code), code)
        : new Contrast(
            charge(sides.baseline(), sides.candidate(), extra, code), sides.candidate(), code);
  }

  /** Each pair moves its own difference, of either sign, so that the noise moves with it. */
  private List<Profile> charge(
      List<Profile> more, List<Profile> fewer, Map<String, Double> extra, Code code) {
    List<String> names =
        this == ALLOCATING
            ? List.of(Profile.UNSAMPLED, Profile.COLLECTOR)
            : List.of(Profile.UNSAMPLED);
    double unexplained =
        names.stream().mapToDouble(name -> mean(more, name) - mean(fewer, name)).sum();
    double allExtra = extra.values().stream().mapToDouble(Double::doubleValue).sum();
    if (extra.isEmpty() || unexplained <= 0) {
      return more;
    }
    double share = Math.min(1, mostNanosPerUnit * allExtra / unexplained);
    Map<Trace, Double> weights = new HashMap<>();
    extra.forEach(
        (method, amount) ->
            sites(more, method, code)
                .forEach((trace, part) -> weights.put(trace, part * amount / allExtra)));
    return IntStream.range(0, more.size())
        .mapToObj(
            pair ->
                more.get(pair)
                    .moving(
                        names.stream()
                            .collect(
                                Collectors.toMap(
                                    name -> name,
                                    name ->
                                        share
                                            * (more.get(pair).elsewhere(name)
                                                - fewer.get(pair).elsewhere(name)))),
                        weights))
        .toList();
  }

  /** The stacks in which a method causes the overhead, with their shares. */
  private Map<Trace, Double> sites(List<Profile> side, String method, Code code) {
    Map<Trace, Double> sites = new HashMap<>();
    for (Profile profile : side) {
      (this == ALLOCATING ? profile.allocated() : profile.blocked())
          .forEach(
              (trace, amount) -> {
                if (code.name(trace.frames().get(Ledger.owner(trace.frames(), code)))
                    .equals(method)) {
                  sites.merge(trace.endingIn(Frame.label(label)), amount, Double::sum);
                }
              });
    }
    double all = sites.values().stream().mapToDouble(Double::doubleValue).sum();
    sites.replaceAll((trace, amount) -> amount / all);
    return sites;
  }

  private static double mean(List<Profile> side, String name) {
    return side.stream().mapToDouble(profile -> profile.elsewhere(name)).sum() / side.size();
  }
}
