package dev.abreast.internal.settings;

import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** The names of the {@code perf.} properties, and the nearest name to a misspelt one. */
public final class Names {
  public static final String PREFIX = "perf.";

  /** Those that narrow the suite or change its cases. */
  public static final List<String> SELECTING =
      List.of("include", "exclude", "params", "mode", "threads");

  /** Those that a measurement takes, with or without Maven. */
  public static final List<String> MEASURING =
      Stream.concat(
              SELECTING.stream(),
              Stream.of(
                  "jvm",
                  "jvmArgs",
                  "baselineJvm",
                  "baselineJvmArgs",
                  "warmup",
                  "forkTime",
                  "timeout",
                  "method",
                  "tolerance",
                  "budget",
                  "maxTime",
                  "force"))
          .toList();

  public static final List<String> ALL =
      Stream.concat(
              MEASURING.stream(),
              Stream.of(
                  "baseline",
                  "runNoise",
                  "shard",
                  "from",
                  "to",
                  "file",
                  "commit",
                  "remote",
                  "dir",
                  "failOn",
                  "buildPhase",
                  "buildArgs",
                  "baselineBuildArgs",
                  "cacheDir",
                  "cacheSize",
                  "pin",
                  "unpin",
                  "skip"))
          .toList();

  private Names() {}

  /** Says that a name is not among the known ones, and which was probably meant. */
  public static String unknown(String name, List<String> known) {
    return PREFIX
        + name
        + " is not a property of Abreast. Did you mean "
        + PREFIX
        + nearest(name, known)
        + "?";
  }

  static String nearest(String name, Collection<String> known) {
    String typed = name.toLowerCase(Locale.ROOT);
    LevenshteinDistance distance = LevenshteinDistance.getDefaultInstance();
    return Collections.min(
        known, Comparator.comparing(each -> distance.apply(typed, each.toLowerCase(Locale.ROOT))));
  }
}
