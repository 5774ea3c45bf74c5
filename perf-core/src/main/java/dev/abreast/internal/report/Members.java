package dev.abreast.internal.report;

import dev.abreast.internal.model.Case;
import java.util.Optional;

/**
 * Finds the figures of a group's member, which has rows of its own but shares the group's forks.
 */
public final class Members {
  private Members() {}

  /** The case that was measured: the member's group, or else the case itself. */
  public static Case groupOf(Case id) {
    return new Case(id.module(), id.group(), id.params(), id.threads(), id.mode());
  }

  /** The member's name, if the case is one. */
  public static Optional<String> name(Case id) {
    return id.benchmark().equals(id.group())
        ? Optional.empty()
        : Optional.of(id.benchmark().substring(id.group().length() + 1));
  }
}
