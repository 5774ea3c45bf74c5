/** The goals. Each turns Maven's configuration into settings and calls the core. */
@NullMarked
package dev.abreast.internal.maven;

import org.jspecify.annotations.NullMarked;
