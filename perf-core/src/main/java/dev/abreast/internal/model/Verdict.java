package dev.abreast.internal.model;

import java.util.Locale;

/** What a row says, from the worst to the least worrying. */
public enum Verdict {
  ERROR,
  REGRESSED,
  INCONCLUSIVE,
  BROKEN,
  ACCEPTED,
  IMPROVED,
  NEW,
  REMOVED,
  OK,
  UNCHANGED;

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  public boolean fails() {
    return this == ERROR || this == REGRESSED;
  }
}
