/** What people and programs read: the console's tables and result.json. */
@NullMarked
package dev.abreast.internal.report;

import org.jspecify.annotations.NullMarked;
