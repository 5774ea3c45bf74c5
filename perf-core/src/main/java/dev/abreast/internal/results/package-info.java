/** Reads the result files that JMH writes, and compares or imports them. */
@NullMarked
package dev.abreast.internal.results;

import org.jspecify.annotations.NullMarked;
