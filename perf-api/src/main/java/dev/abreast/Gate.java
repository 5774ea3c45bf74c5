package dev.abreast;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Says how a benchmark is judged. On a class it covers every benchmark in it; on a method it
 * overrides the class. A rule in the POM overrides both.
 *
 * <pre>{@code
 * @Gate(tolerance = "10%")                          // for every gated metric
 * @Gate(metric = "cpu")                             // gate a metric that is otherwise only reported
 * @Gate(metric = "cache.misses", tolerance = "0")   // a counter must not grow at all
 * @Gate(metric = "alloc", max = "0 B/op")           // a limit, which needs no baseline
 * @Gate(reportOnly = true)                          // never fail the build
 * }</pre>
 */
@Documented
@Inherited
@Repeatable(Gate.All.class)
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.TYPE})
public @interface Gate {
  /** The metric that this is about, which it also gates. Empty for all the gated metrics. */
  String metric() default "";

  /** The slowdown to let pass, as {@code "10%"} or {@code "10"}. Empty to keep the run's. */
  String tolerance() default "";

  /** Whether to measure and show the figures without ever failing the build. */
  boolean reportOnly() default false;

  /** The most that the metric, {@code alloc} or a counter, may be per operation. */
  String max() default "";

  /** Holds repeated annotations. The compiler writes it. */
  @Documented
  @Inherited
  @Retention(RetentionPolicy.RUNTIME)
  @Target({ElementType.METHOD, ElementType.TYPE})
  @interface All {
    /** The annotations, in the order written. */
    Gate[] value();
  }
}
