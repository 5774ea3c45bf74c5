package dev.abreast.internal.report;

import dev.abreast.internal.model.Evidence;
import dev.abreast.internal.model.Words;
import dev.abreast.internal.verdict.Sweep;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** For each swept benchmark, a table with a line for each thread count. */
public final class SweepTables {
  private SweepTables() {}

  public static List<String> lines(List<Evidence> run, int cores) {
    List<String> lines = new ArrayList<>();
    List<Sweep> sweeps = Sweep.in(run);
    for (Sweep sweep : sweeps) {
      List<Sweep.Point> before = sweep.points(Evidence::baseline);
      List<Sweep.Point> after = sweep.points(Evidence::candidate);
      Table table =
          new Table(
              ">threads",
              "",
              ">time/op",
              ">cpu/op",
              ">operations",
              ">throughput",
              ">speed-up",
              ">efficiency",
              ">baseline throughput",
              ">speed-up");
      for (Sweep.Point point : after) {
        Optional<Sweep.Point> old =
            before.stream().filter(each -> each.threads() == point.threads()).findAny();
        table.add(
            "" + point.threads(),
            point.threads() > cores ? "*" : "",
            Text.time(point.cost()),
            Text.time(point.cpu()),
            Text.amount(point.ops()),
            Text.rate(point.throughput()),
            speedUp(point),
            Math.round(100 * point.efficiency()) + "%",
            old.map(each -> Text.rate(each.throughput())).orElse(""),
            old.map(SweepTables::speedUp).orElse(""));
      }
      lines.addAll(
          List.of("", Text.plain(sweep.id().label()) + " (" + sweep.id().mode().label() + ")"));
      table.lines().forEach(line -> lines.add("  " + line));
      lines.add("  " + Sweep.describe(after));
      if (before.size() > 1) {
        lines.add("  On the baseline: " + Sweep.describe(before));
      }
    }
    if (sweeps.stream()
        .flatMap(sweep -> sweep.cases().stream())
        .anyMatch(evidence -> evidence.subject().id().threads() > cores)) {
      lines.addAll(
          List.of(
              "",
              "* More threads than the "
                  + Words.count(cores, "usable core")
                  + ": the time includes waiting for a core."));
    }
    return lines;
  }

  private static String speedUp(Sweep.Point point) {
    return String.format(Locale.ROOT, "%.2fx", point.speedUp());
  }
}
