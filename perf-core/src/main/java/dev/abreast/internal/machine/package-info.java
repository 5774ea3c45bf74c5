/** The state of the machine, and what in it harms the figures. */
@NullMarked
package dev.abreast.internal.machine;

import org.jspecify.annotations.NullMarked;
