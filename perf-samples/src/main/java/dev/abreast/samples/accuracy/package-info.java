/**
 * Workloads that test Abreast's own accuracy. {@code accuracy/accuracy.sh} copies them to a scratch
 * repository and plants its slowdowns there, by the exact text of a declaration. The times in their
 * descriptions are aims: {@code Blackhole.consumeCPU} takes a nanosecond or two a token, depending
 * on the processor.
 */
@NullMarked
package dev.abreast.samples.accuracy;

import org.jspecify.annotations.NullMarked;
