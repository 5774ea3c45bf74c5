package dev.abreast.internal.history;

import dev.abreast.internal.model.Setup;
import org.jspecify.annotations.Nullable;

/**
 * What one record says of one case at one commit.
 *
 * @param depth the commit's, as {@link dev.abreast.internal.store.Archive} counts it
 * @param logCost the log of the nanoseconds per operation; NaN where nothing ran
 * @param against null unless the record compared it with an older commit of the line
 */
record Observation(int depth, Setup setup, double logCost, @Nullable Against against) {
  record Against(int depth, Ratio ratio) {}

  boolean ran() {
    return Double.isFinite(logCost);
  }
}
