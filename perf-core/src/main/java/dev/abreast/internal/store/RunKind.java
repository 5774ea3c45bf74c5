package dev.abreast.internal.store;

/**
 * What kind of run a record is of.
 *
 * @param project the project's directory within the repository
 * @param check whether it compared, or only measured
 * @param whole whether it took the suite as the POM gives it, with the same JVM and build on both
 *     sides
 */
public record RunKind(String project, boolean check, boolean whole) {}
