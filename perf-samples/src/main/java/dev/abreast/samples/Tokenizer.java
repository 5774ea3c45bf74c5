package dev.abreast.samples;

import java.util.ArrayList;
import java.util.List;

/** Splits a query into names, numbers, quoted strings and one-character symbols. */
public final class Tokenizer {
  private Tokenizer() {}

  /**
   * Returns the tokens in order, without the white space between them.
   *
   * @throws IllegalArgumentException if a string has no closing quote
   */
  public static List<String> tokenize(String text) {
    List<String> tokens = new ArrayList<>();
    int start = 0;
    while (start < text.length()) {
      if (Character.isWhitespace(text.charAt(start))) {
        start++;
      } else {
        int end = endOfToken(text, start);
        tokens.add(text.substring(start, end));
        start = end;
      }
    }
    return tokens;
  }

  private static int endOfToken(String text, int start) {
    if (text.charAt(start) == '\'') {
      return endOfString(text, start);
    }
    int end = start;
    while (end < text.length() && isWordPart(text.charAt(end))) {
      end++;
    }
    return Math.max(end, start + 1);
  }

  private static int endOfString(String text, int start) {
    int quote = text.indexOf('\'', start + 1);
    if (quote < 0) {
      throw new IllegalArgumentException("Bad string at " + start);
    }
    return quote + 1;
  }

  private static boolean isWordPart(char c) {
    return Character.isLetterOrDigit(c) || c == '_';
  }
}
