/**
 * What runs inside the Maven that builds a side. It joins that build as an extension, so the side's
 * POMs need not know Abreast, and it uses Maven and the JDK alone.
 */
@NullMarked
package dev.abreast.internal.maven.nested;

import org.jspecify.annotations.NullMarked;
