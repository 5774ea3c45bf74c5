/**
 * Annotations that tune the gate, and counters and timers for benchmarks and the code under them.
 */
package dev.abreast;
