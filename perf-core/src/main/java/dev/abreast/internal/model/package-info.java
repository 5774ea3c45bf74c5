/** The values that flow through a check: builds, cases, evidence and rows. Depends on nothing. */
@NullMarked
package dev.abreast.internal.model;

import org.jspecify.annotations.NullMarked;
