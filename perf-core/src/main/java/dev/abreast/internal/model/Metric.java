package dev.abreast.internal.model;

import java.util.List;

/** The names of metrics, and what kind of quantity each is. */
public final class Metric {
  public static final String TIME = "time";
  public static final String ALLOC = "alloc";
  public static final String CPU = "cpu";
  public static final String CPU_USER = "cpu.user";
  public static final String CPU_SYS = "cpu.sys";
  public static final String SCALING = "scaling";
  public static final List<String> PERCENTILES = List.of("p50", "p99", "p99.9");

  /** The rows that every case has. */
  public static final List<String> ALWAYS = List.of(TIME, ALLOC, CPU);

  /** What a metric measures. */
  public enum Kind {
    /** Nanoseconds, judged on ratios. */
    DURATION,
    /** Judged on differences. */
    BYTES,
    /** Judged on differences. */
    COUNT
  }

  private Metric() {}

  public static Kind kind(String metric) {
    if (metric.equals(ALLOC)) {
      return Kind.BYTES;
    }
    boolean duration =
        List.of(TIME, CPU, CPU_USER, CPU_SYS, SCALING).contains(metric)
            || PERCENTILES.contains(metric)
            || (metric.startsWith("time.") && !metric.endsWith(".count"));
    return duration ? Kind.DURATION : Kind.COUNT;
  }
}
