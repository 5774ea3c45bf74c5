package dev.abreast.internal.settings;

import dev.abreast.internal.model.Benchmark;
import dev.abreast.internal.model.Gating;
import dev.abreast.internal.model.Metric;
import dev.abreast.internal.model.Mode;
import dev.abreast.internal.model.Problem;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Settings for the benchmarks that a pattern finds. The run's own settings are a rule too, which
 * finds all.
 */
record Rule(
    Pattern pattern,
    Map<String, List<String>> params,
    @Nullable List<Mode> modes,
    @Nullable List<Integer> threads,
    @Nullable Duration warmup,
    @Nullable Duration forkTime,
    Gating.@Nullable Clause clause) {

  /** A rule of the POM. */
  static Rule parse(Map<String, String> values) {
    String pattern = values.getOrDefault("pattern", "");
    if (pattern.isBlank()) {
      throw new Problem(
          "A <rule> has no <pattern>. Add one, such as <pattern>ParserBench</pattern>, or .* for all benchmarks.");
    }
    Source source = new Source("The rule for " + pattern + ": ", values);
    Gating.Clause clause = clause(source, source.read("reportOnly", Values::flag));
    return of(Values.pattern("A rule's pattern", pattern), source, clause);
  }

  static Rule of(Pattern pattern, Source source, Gating.@Nullable Clause clause) {
    return new Rule(
        pattern,
        source.read("params", Values::params, Map.of()),
        source.read("mode", Values::modes),
        source.read("threads", Values::threads),
        source.read("warmup", Values::duration),
        source.read("forkTime", Rule::positive),
        clause);
  }

  static Gating.Clause clause(Source source, @Nullable Boolean reportOnly) {
    String metric = source.read("metric", (name, text) -> text.strip());
    Double max = source.read("max", Values::amount);
    if (max != null && (metric == null || Metric.kind(metric) == Metric.Kind.DURATION)) {
      throw new Problem(
          source.prefix()
              + "max needs metric = \"alloc\" or a counter's name. A limit on time would hold on one machine only; use a tolerance.");
    }
    if (Metric.SCALING.equals(metric)) {
      throw new Problem(
          source.prefix()
              + "scaling cannot be gated. The time at each thread count is gated already.");
    }
    return new Gating.Clause(metric, source.read("tolerance", Values::share), reportOnly, max);
  }

  static Duration positive(String name, String text) {
    Duration time = Values.duration(name, text);
    if (time.isZero()) {
      throw Values.bad(name, text, "leaves no time. Give at least 1ms.");
    }
    return time;
  }

  boolean finds(Benchmark benchmark) {
    return pattern.matcher(benchmark.name()).find();
  }
}
