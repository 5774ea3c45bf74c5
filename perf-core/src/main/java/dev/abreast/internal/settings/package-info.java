/** Reads what users set, in properties, rules and annotations, and turns benchmarks into cases. */
@NullMarked
package dev.abreast.internal.settings;

import org.jspecify.annotations.NullMarked;
