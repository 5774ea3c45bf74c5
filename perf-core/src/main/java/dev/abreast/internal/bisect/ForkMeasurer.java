package dev.abreast.internal.bisect;

import dev.abreast.internal.jmh.MachineLock;
import dev.abreast.internal.measure.Launcher;
import dev.abreast.internal.measure.Witness;
import dev.abreast.internal.model.Build;
import dev.abreast.internal.model.Commit;
import dev.abreast.internal.model.Evidence;
import dev.abreast.internal.model.Listener;
import dev.abreast.internal.model.Problem;
import dev.abreast.internal.model.Subject;
import dev.abreast.internal.model.Words;
import dev.abreast.internal.settings.Settings;
import java.io.Closeable;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Measures commits with real builds and forks. */
final class ForkMeasurer implements Measurer {
  private final Checkouts checkouts;
  private final Subject subject;
  private final Quantity quantity;
  private final Settings settings;
  private final Listener listener;
  private final long start = System.nanoTime();
  private final Map<List<Commit>, Witness> witnesses = new HashMap<>();

  ForkMeasurer(
      Checkouts checkouts,
      Subject subject,
      Quantity quantity,
      Settings settings,
      Listener listener) {
    this.checkouts = checkouts;
    this.subject = subject;
    this.quantity = quantity;
    this.settings = settings;
    this.listener = listener;
  }

  @Override
  public double[] pairs(Commit before, Commit after, int least) throws IOException, Unusable {
    Witness witness = witnesses.get(List.of(before, after));
    if (witness == null) {
      witness = checkouts.workbench().paired(subject, launcher(before), launcher(after));
      witnesses.put(List.of(before, after), witness);
    }
    try (Closeable lock = MachineLock.take(listener)) {
      witness.extendTo(
          least,
          done ->
              listener.progress(
                  "Measuring "
                      + after.shortId()
                      + " against "
                      + before.shortId()
                      + ": pair "
                      + (done + 1)
                      + " of "
                      + least));
    }
    Evidence evidence = witness.evidence();
    double[] pairs = quantity.pairs(evidence.baseline(), evidence.candidate());
    if (pairs.length == 0) {
      boolean older =
          evidence.status() == Evidence.Status.NEW
              || (evidence.status() == Evidence.Status.PAIRED
                  && quantity.pairs(evidence.baseline(), evidence.baseline()).length == 0);
      String reason =
          evidence.status() == Evidence.Status.PAIRED
              ? "gives no figure for " + quantity.row().metric()
              : "does not run the case: " + String.join(" ", evidence.notes());
      throw new Unusable(older ? before : after, reason, reason);
    }
    return pairs;
  }

  @Override
  public boolean same(Commit one, Commit other) throws IOException, Unusable {
    return !settings.force()
        && checkouts.sameFiles(one, other)
        && checkouts.workbench().sameCode(subject, build(one), build(other));
  }

  private Launcher launcher(Commit commit) throws IOException, Unusable {
    Build build = build(commit);
    try {
      checkouts.workbench().prepare(List.of(subject), build);
      return checkouts.workbench().launcher(subject, build);
    } catch (Problem e) {
      throw unusable(commit, "has benchmarks that cannot be read", e);
    }
  }

  private Build build(Commit commit) throws IOException, Unusable {
    if (System.nanoTime() - start > settings.maxTime().toNanos()) {
      throw new Problem(
          "The search has used up perf.maxTime, "
              + Words.duration(settings.maxTime())
              + ". Run the same command again to go on from here, or raise perf.maxTime.");
    }
    try {
      return checkouts.build(commit);
    } catch (Problem e) {
      throw unusable(commit, "does not build", e);
    }
  }

  private static Unusable unusable(Commit commit, String reason, Problem problem) {
    if (Thread.currentThread().isInterrupted()) {
      throw problem;
    }
    return new Unusable(commit, reason, String.valueOf(problem.getMessage()));
  }
}
