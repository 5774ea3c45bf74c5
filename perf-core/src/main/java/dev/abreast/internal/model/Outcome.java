package dev.abreast.internal.model;

import java.util.Locale;

/** What a whole run says. */
public enum Outcome {
  PASSED,
  INCONCLUSIVE,
  FAILED;

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
