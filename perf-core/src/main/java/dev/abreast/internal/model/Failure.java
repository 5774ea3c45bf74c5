package dev.abreast.internal.model;

/**
 * Why a fork did not finish.
 *
 * @param what the failure itself, such as an exception and its message
 * @param where the place in the benchmark or its last output; may be empty
 */
public record Failure(String what, String where) {
  /** Whether two forks failed alike. Paths, ports, sizes and hash codes differ between any two. */
  public boolean sameAs(Failure other) {
    return gist().equals(other.gist());
  }

  private String gist() {
    return what.replaceAll("(?<!\\S)[^\\s\\d/\\\\@]*[\\d/\\\\@]\\S*+(?<!:)", "")
        .replaceAll("\\s+", " ");
  }

  public String text() {
    return where.isEmpty() ? what : what + " (" + where + ")";
  }
}
