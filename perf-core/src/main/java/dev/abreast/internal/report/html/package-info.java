/** The page, index.html. Its tables are written here, and its scripts draw the charts. */
@NullMarked
package dev.abreast.internal.report.html;

import org.jspecify.annotations.NullMarked;
