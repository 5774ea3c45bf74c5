/** Pure statistics: Student bounds, and the error rates that the looks share. */
@NullMarked
package dev.abreast.internal.stats;

import org.jspecify.annotations.NullMarked;
