/**
 * What runs inside a fork. It uses the JDK, JMH and perf-api alone, so that no other library
 * reaches a benchmark's class path.
 */
@NullMarked
package dev.abreast.internal.fork;

import org.jspecify.annotations.NullMarked;
