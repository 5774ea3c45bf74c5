/** Runs and compares JMH benchmarks on class paths, with no Maven and no git. */
@NullMarked
package dev.abreast.core;

import org.jspecify.annotations.NullMarked;
