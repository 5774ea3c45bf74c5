package dev.abreast.internal.accept;

import dev.abreast.internal.model.Acceptance;
import dev.abreast.internal.model.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A place in a commit message that is a trailer, or was meant as one. A squash moves trailers into
 * the middle of a message and indents or bullets them, so every line counts.
 *
 * @param line as the user wrote it, with any lines that continue it
 */
record Mention(String line) {
  private static final String MARGIN = "(?i)[\\h*+\u2022-]*+(?:\\d++[.)]\\h*+)?+";
  private static final Pattern PROPER =
      Pattern.compile(MARGIN + "(`*+)" + Trailer.KEY + "\\h*+:(.*)", Pattern.DOTALL);

  /** The key in the middle of a line, misspelt, or with a bound and no colon. */
  private static final Pattern MEANT =
      Pattern.compile(
          "(?i)\\bperf[-_ ]?accept(?:s|ed)?\\h*+:\\h*+\\S|^"
              + MARGIN
              + "perf[-_]accept\\h.*\\h\\+\\d");

  static List<Mention> in(String message) {
    List<String> lines = message.lines().toList();
    List<Mention> found = new ArrayList<>();
    for (int i = 0; i < lines.size(); i++) {
      if (mentions(lines.get(i))) {
        StringJoiner whole = new StringJoiner(" ").add(lines.get(i).strip());
        for (int next = i + 1;
            next < lines.size() && continues(lines.get(i), lines.get(next));
            next++) {
          whole.add(lines.get(next).strip());
        }
        found.add(new Mention(whole.toString()));
      }
    }
    return found;
  }

  /**
   * Reads the trailer.
   *
   * @throws Problem whose message goes on from "The trailer"
   */
  Acceptance read() {
    Matcher proper = PROPER.matcher(line);
    if (!proper.matches()) {
      throw new Problem(
          "is not one. Start a line of its own with " + Trailer.KEY + " and a colon.");
    }
    String text = proper.group(2);
    int close = proper.group(1).isEmpty() ? -1 : text.lastIndexOf(proper.group(1));
    return Trailer.read(
        close < 0
            ? text
            : text.substring(0, close) + text.substring(close + proper.group(1).length()));
  }

  private static boolean mentions(String line) {
    return PROPER.matcher(line).matches() || MEANT.matcher(line).find();
  }

  /** As git folds a long trailer. */
  private static boolean continues(String first, String next) {
    return !next.isBlank() && indent(next) > indent(first) && !mentions(next);
  }

  private static int indent(String line) {
    return line.length() - line.stripLeading().length();
  }
}
