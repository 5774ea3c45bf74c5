/** Child processes that never outlive Abreast. */
@NullMarked
package dev.abreast.internal.process;

import org.jspecify.annotations.NullMarked;
