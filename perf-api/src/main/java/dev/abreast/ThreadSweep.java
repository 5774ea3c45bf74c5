package dev.abreast;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes one case for each thread count, in place of JMH's {@code @Threads}. A group's counts are
 * rounded up to whole groups.
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.TYPE})
public @interface ThreadSweep {
  /**
   * A list, {@code "1,2,4"}, or a range, {@code "1..32"}: its ends and the powers of two between.
   */
  String value() default "1..32";
}
