/** The one place that judges: from evidence to rows, and from rows to an outcome. */
@NullMarked
package dev.abreast.internal.verdict;

import org.jspecify.annotations.NullMarked;
