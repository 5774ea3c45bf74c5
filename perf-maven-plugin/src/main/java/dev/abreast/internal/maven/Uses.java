package dev.abreast.internal.maven;

import static java.util.Map.entry;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.abreast.internal.settings.Names;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Which goal uses which of the {@code perf.} properties. */
final class Uses {
  /** A way to run a goal that uses less than the goal can. */
  static final String FILES = "compare with two files";

  static final String WORKLOADS = "doctor without a filter";

  private static final List<String> FORKS =
      List.of("jvm", "jvmArgs", "warmup", "forkTime", "timeout", "budget");
  private static final List<String> ONE_BUILD = List.of("buildPhase", "buildArgs");
  private static final List<String> ONE_SIDE = join(Names.SELECTING, join(FORKS, ONE_BUILD));
  private static final List<String> TWO_SIDES =
      join(Names.MEASURING, with(ONE_BUILD, "baselineBuildArgs", "cacheDir", "cacheSize"));
  private static final List<String> CHECK =
      with(TWO_SIDES, "baseline", "runNoise", "shard", "failOn");

  private static final Map<String, List<String>> BY_GOAL =
      Map.ofEntries(
          entry("check", CHECK),
          entry("gate", CHECK),
          entry("run", with(ONE_SIDE, "tolerance", "maxTime", "shard", "failOn")),
          entry("list", with(TWO_SIDES, "baseline", "shard")),
          entry(
              "baseline",
              List.of(
                  "baseline",
                  "pin",
                  "unpin",
                  "jvm",
                  "baselineJvm",
                  "baselineJvmArgs",
                  "baselineBuildArgs")),
          entry("compare", with(TWO_SIDES, "from", "to", "runNoise", "failOn")),
          entry("bisect", with(TWO_SIDES, "from", "to")),
          entry("explain", with(TWO_SIDES, "baseline")),
          entry("doctor", with(ONE_SIDE, "tolerance", "method")),
          entry("history", with(Names.SELECTING, "from", "to")),
          entry("import", with(Names.SELECTING, "file", "commit")),
          entry("merge", List.of("dir", "failOn")),
          entry("sync", List.of("remote")),
          entry("report", List.of()));

  private static final Map<String, List<String>> BY_WAY =
      Map.of(
          FILES, with(Names.SELECTING, "from", "to", "tolerance", "runNoise", "failOn"),
          WORKLOADS, with(FORKS, "tolerance", "method"));

  private Uses() {}

  /**
   * Warns of each property that no goal of a command uses.
   *
   * @param goal the one that runs
   * @param others the command's further goals
   */
  static List<String> unused(Collection<String> typed, String goal, Collection<String> others) {
    return typed.stream()
        .filter(name -> !uses(goal, name) && others.stream().noneMatch(other -> uses(other, name)))
        .map(name -> Names.PREFIX + name + " has no effect on this goal. " + remedy(name, goal))
        .toList();
  }

  /** Warns of each property that a goal uses, but not in the way that it runs now. */
  static List<String> unusedIn(String way, Collection<String> typed, String goal) {
    return typed.stream()
        .filter(name -> of(goal).contains(name) && !requireNonNull(BY_WAY.get(way)).contains(name))
        .map(name -> Names.PREFIX + name + " has no effect on " + way + ". Leave it out.")
        .toList();
  }

  private static String remedy(String name, String goal) {
    if (goal.equals("merge") && uses("check", name)) {
      return "The shards' own settings count: give it to each shard's job.";
    }
    return BY_GOAL.keySet().stream()
        .filter(other -> uses(other, name))
        .sorted()
        .collect(joining(", perf:", "It is for perf:", "."));
  }

  private static boolean uses(String goal, String name) {
    return name.equals("skip") || of(goal).contains(name);
  }

  private static List<String> of(String goal) {
    return BY_GOAL.getOrDefault(goal, List.of());
  }

  private static List<String> with(List<String> names, String... more) {
    return join(names, List.of(more));
  }

  private static List<String> join(List<String> names, List<String> more) {
    return Stream.concat(names.stream(), more.stream()).toList();
  }
}
