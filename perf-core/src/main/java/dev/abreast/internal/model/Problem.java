package dev.abreast.internal.model;

/** Something that the user can mend. Its message gives the cause and the remedy. */
public final class Problem extends RuntimeException {
  public Problem(String message) {
    super(message, null, false, false);
  }
}
