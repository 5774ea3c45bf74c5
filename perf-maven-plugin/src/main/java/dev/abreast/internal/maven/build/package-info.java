/** Builds the working tree or a revision with a nested Maven. */
@NullMarked
package dev.abreast.internal.maven.build;

import org.jspecify.annotations.NullMarked;
