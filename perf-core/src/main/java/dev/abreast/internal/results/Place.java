package dev.abreast.internal.results;

import dev.abreast.internal.model.Problem;

/** A line of a result file. */
record Place(String file, long line) {
  private static final int MOST_QUOTED = 120;

  String says(String text) {
    return file + ", line " + line + ": " + text;
  }

  Problem problem(String text) {
    return new Problem(says(text));
  }

  Problem cutOff(String where) {
    return problem(
        "the file is cut off " + where + ". Copy it again whole, or let JMH run to its end.");
  }

  /** A piece of a file, fit to stand in a message. */
  static String quote(String text) {
    String shown = text.length() > MOST_QUOTED ? text.substring(0, MOST_QUOTED) + "..." : text;
    return '"' + shown.replaceAll("[\\p{Cc}\\s]+", " ").strip() + '"';
  }
}
