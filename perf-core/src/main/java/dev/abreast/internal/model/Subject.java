package dev.abreast.internal.model;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A case with all that is set for it.
 *
 * @param warmup in place of the pilot's choice
 * @param forkTime in place of the pilot's choice
 */
public record Subject(
    Case id,
    Benchmark benchmark,
    Gating gating,
    @Nullable Duration warmup,
    @Nullable Duration forkTime) {}
