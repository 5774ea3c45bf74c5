package dev.abreast.internal.verdict;

import dev.abreast.internal.model.Evidence;
import dev.abreast.internal.model.Evidence.Status;
import dev.abreast.internal.model.Metric;
import dev.abreast.internal.model.Row;
import dev.abreast.internal.model.Verdict;
import dev.abreast.internal.model.Words;
import dev.abreast.internal.stats.Looks;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/** Turns a case's evidence into rows, at the error rates of the run that it is part of. */
public record Judge(Looks looks) {
  /** What a path that allocates nothing may read, in bytes per operation. */
  private static final double ALLOC_SLACK = 2;

  /** A gain that is not yet proven gets spare time up to this many pairs. */
  private static final int PAIRS_FOR_A_GAIN = 24;

  /**
   * A judge for these cases together. One that has yet to be measured counts with the rows that it
   * will have.
   */
  public static Judge of(List<Evidence> run) {
    return new Judge(new Looks(run.stream().mapToInt(Judge::gatedRows).sum()));
  }

  /** How many of a case's rows share the run's false alarms. */
  public static int gatedRows(Evidence evidence) {
    if (evidence.status() != Status.PAIRED && evidence.status() != Status.PENDING) {
      return 0;
    }
    return (int) Series.of(evidence).stream().filter(series -> series.terms.gated()).count();
  }

  public List<Row> rows(Evidence evidence) {
    return Series.of(evidence).stream().map(series -> row(evidence, series)).toList();
  }

  /**
   * How much a case needs more pairs: positive where a row is above its tolerance, and empty where
   * more would change nothing.
   */
  public OptionalDouble suspicion(Evidence evidence) {
    DoubleStream.Builder open = DoubleStream.builder();
    for (Series series : Series.of(evidence)) {
      if (series.terms.gated() && series.paired()) {
        Comparison comparison = new Comparison(series, looks);
        Verdict verdict = comparison.verdict();
        boolean unprovenGain =
            verdict == Verdict.OK
                && comparison.looksBetter()
                && evidence.pairs() < PAIRS_FOR_A_GAIN;
        if (verdict == Verdict.INCONCLUSIVE || unprovenGain) {
          open.add(comparison.excess());
        }
      }
    }
    return open.build().max();
  }

  private Row row(Evidence evidence, Series series) {
    boolean primary = series.metric.equals(Metric.TIME);
    boolean measured = !evidence.candidate().isEmpty();
    List<String> notes = new ArrayList<>(primary || !measured ? evidence.notes() : List.of());
    Comparison comparison = series.paired() ? new Comparison(series, looks) : null;
    Verdict verdict =
        comparison == null ? uncompared(evidence, series, notes) : comparison.verdict();
    if (comparison != null && series.terms.gated()) {
      if (primary && evidence.alternate()) {
        notes.add(
            "With whole forks in turn, these pairs could detect "
                + comparison.detectable()
                + " or more.");
      }
      if (verdict == Verdict.INCONCLUSIVE) {
        notes.add(comparison.doubt(evidence.pace()));
      }
    }
    verdict = withLimit(verdict, series, notes);
    // A case with no figures has one thing to say, and all its rows say it.
    boolean gated = measured ? series.terms.gated() : evidence.subject().gating().gatesAnything();
    if (!gated && verdict == Verdict.ERROR) {
      notes.add("It is report only, so this does not fail the build.");
    }
    if (measured && !primary && verdict != null && verdict.fails() && gated) {
      notes.addAll(evidence.notes());
    }
    return new Row(
        series.id,
        series.metric,
        series.unit(),
        series.shown(series.baseline),
        series.shown(series.candidate),
        comparison == null ? null : comparison.change(),
        comparison == null ? 0 : evidence.pairs(),
        gated ? verdict : null,
        series.terms.tolerance(),
        comparison == null ? 0 : comparison.excess(),
        List.copyOf(notes));
  }

  private static @Nullable Verdict uncompared(
      Evidence evidence, Series series, List<String> notes) {
    boolean lacking = !evidence.candidate().isEmpty() && series.candidate.length == 0;
    if (lacking) {
      notes.add(whyMissing(evidence, series));
      if (evidence.subject().gating().named().contains(series.metric)
          || series.baseline.length > 0) {
        return Verdict.INCONCLUSIVE;
      }
    }
    return switch (evidence.status()) {
      case PENDING -> {
        notes.add("The run ended before this case was measured.");
        yield Verdict.INCONCLUSIVE;
      }
      case PAIRED -> {
        if (!lacking) {
          notes.add("The baseline did not measure it.");
        }
        yield lacking ? null : Verdict.NEW;
      }
      case ALONE -> null;
      case NEW -> Verdict.NEW;
      case UNCHANGED -> Verdict.UNCHANGED;
      case REMOVED -> Verdict.REMOVED;
      case BROKEN -> Verdict.BROKEN;
      case ERROR -> Verdict.ERROR;
    };
  }

  private static String whyMissing(Evidence evidence, Series series) {
    if (evidence.candidate().stream().allMatch(fork -> fork.metrics().containsKey(series.metric))) {
      return Metric.PERCENTILES.contains(series.metric)
          ? "Too few samples for this percentile. Raise perf.forkTime."
          : "This platform has no clock for it, or one too coarse for so little time.";
    }
    return series.baseline.length > 0
        ? "The baseline has it and the candidate does not: it was removed, renamed or never reached."
        : "The candidate has no metric of this name. Check its spelling, and that the benchmark reaches it.";
  }

  /**
   * A limit is broken only if every fork breaks it, since escape analysis differs from fork to
   * fork.
   */
  private static @Nullable Verdict withLimit(
      @Nullable Verdict verdict, Series series, List<String> notes) {
    Double max = series.terms.max();
    if (max == null || series.candidate.length == 0) {
      return verdict;
    }
    double bound =
        Metric.kind(series.metric) == Metric.Kind.BYTES
            ? max + ALLOC_SLACK
            : Math.nextUp(max * (1 + 1e-9));
    long over = DoubleStream.of(series.candidate).filter(value -> value >= bound).count();
    if (over == 0) {
      return verdict == null ? Verdict.OK : verdict;
    }
    notes.add(
        "Over its limit of "
            + Words.number(max)
            + " "
            + series.unit()
            + " in "
            + over
            + " of "
            + series.candidate.length
            + " forks.");
    return over == series.candidate.length || verdict == Verdict.REGRESSED
        ? Verdict.REGRESSED
        : Verdict.INCONCLUSIVE;
  }
}
