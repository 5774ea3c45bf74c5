package dev.abreast.internal.maven;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A {@code <rule>} in the POM: settings for the benchmarks that a pattern finds. Maven sets the
 * fields.
 */
public final class Rule {
  @Nullable String pattern;
  @Nullable String metric;
  @Nullable String tolerance;
  @Nullable String reportOnly;
  @Nullable String max;
  @Nullable String threads;
  @Nullable String params;
  @Nullable String mode;
  @Nullable String warmup;
  @Nullable String forkTime;

  Map<String, String> values() {
    return new Texts()
        .with("pattern", pattern)
        .with("metric", metric)
        .with("tolerance", tolerance)
        .with("reportOnly", reportOnly)
        .with("max", max)
        .with("threads", threads)
        .with("params", params)
        .with("mode", mode)
        .with("warmup", warmup)
        .with("forkTime", forkTime)
        .map();
  }
}
