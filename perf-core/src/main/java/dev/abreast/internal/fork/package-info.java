/**
 * What runs inside a fork. It uses the JDK, JMH and perf-api alone, so that no other library
 * reaches a benchmark's class path.
 *
 * <p>It uses neither regular expressions nor streams. The JIT compiles those for the shapes that
 * the benchmark gives them, and a new shape between two slices would throw that code away.
 */
@NullMarked
package dev.abreast.internal.fork;

import org.jspecify.annotations.NullMarked;
