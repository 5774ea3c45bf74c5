/** Profiles both sides of a case, and finds the methods in which they differ. */
@NullMarked
package dev.abreast.internal.explain;

import org.jspecify.annotations.NullMarked;
