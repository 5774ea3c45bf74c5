/**
 * Benchmarks that each teach one idea. Run their commands from the repository's root, after {@code
 * mvn install -DskipTests}.
 */
@NullMarked
package dev.abreast.samples;

import org.jspecify.annotations.NullMarked;
