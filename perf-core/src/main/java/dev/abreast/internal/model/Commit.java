package dev.abreast.internal.model;

/** A commit's full id and the first line of its message. */
public record Commit(String id, String subject) {
  public String shortId() {
    return id.substring(0, 7);
  }

  public String label() {
    return shortId() + " \"" + subject + "\"";
  }
}
