/** One check from start to end: baseline, builds, cases, pairs, rows and record. */
@NullMarked
package dev.abreast.internal.check;

import org.jspecify.annotations.NullMarked;
