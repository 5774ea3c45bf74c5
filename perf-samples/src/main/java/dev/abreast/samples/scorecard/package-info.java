/** What the scorecard measures. Nothing in Abreast is tuned on these workloads. */
@NullMarked
package dev.abreast.samples.scorecard;

import org.jspecify.annotations.NullMarked;
