package dev.abreast.internal.model;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One run, as far as it has got.
 *
 * @param candidate null outside a repository
 * @param environment the machine and the JVM
 */
public record Result(
    Outcome outcome,
    boolean complete,
    @Nullable Baseline baseline,
    @Nullable Candidate candidate,
    List<Row> rows,
    List<Evidence> evidence,
    Map<String, String> environment) {}
