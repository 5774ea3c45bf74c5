package dev.abreast.internal.bisect;

import dev.abreast.internal.model.Commit;
import dev.abreast.internal.model.Listener;
import dev.abreast.internal.model.Words;

/** Tells each step of a search as it is taken. */
record Narrator(Quantity quantity, Listener listener) {
  void recorded(int commits) {
    listener.fact("Records", "suggest the place of " + Words.count(commits, "commit"));
  }

  void placed(Step level, boolean slow) {
    listener.fact(
        name(slow),
        level.after().label() + ": " + figure(level) + " against " + level.before().shortId());
  }

  void same(Commit commit, Commit known, boolean slow) {
    listener.fact(name(slow), commit.label() + ": the same code as " + known.shortId());
  }

  void skipped(Unusable unusable) {
    listener.fact("Skipped", unusable.commit().label() + " " + unusable.reason());
  }

  void reverted(Commit commit, Commit by) {
    listener.fact("Reverted", commit.label() + ", by " + by.shortId());
  }

  void weighed(Step step) {
    listener.fact(
        "Step", step.before().shortId() + " to " + step.after().shortId() + ": " + figure(step));
  }

  void branch(Commit merge, Step step) {
    listener.fact(
        "Branch",
        step.before().shortId()
            + " to "
            + step.after().shortId()
            + ", which "
            + merge.shortId()
            + " merged: "
            + figure(step));
  }

  private String figure(Step step) {
    return quantity.amount(step.change().mean()) + " in " + Words.count(step.pairs(), "pair");
  }

  private static String name(boolean slow) {
    return slow ? "Like bad" : "Like good";
  }
}
