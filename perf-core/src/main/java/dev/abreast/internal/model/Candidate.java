package dev.abreast.internal.model;

import org.jspecify.annotations.Nullable;

/**
 * The working tree.
 *
 * @param head null before the first commit
 * @param changedFiles how many files make the tree dirty
 */
public record Candidate(@Nullable Commit head, int changedFiles) {
  public boolean dirty() {
    return changedFiles > 0;
  }
}
