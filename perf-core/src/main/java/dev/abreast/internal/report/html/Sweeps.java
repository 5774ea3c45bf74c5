package dev.abreast.internal.report.html;

import dev.abreast.internal.model.Result;
import dev.abreast.internal.report.SweepTables;
import dev.abreast.internal.report.Table;
import dev.abreast.internal.report.Text;
import dev.abreast.internal.verdict.Sweep;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The tables of the swept benchmarks, in the order of their charts' data. */
record Sweeps(List<Swept> all, @Nullable String footnote) {
  record Swept(String title, List<String> findings, List<Table.Column> columns) {}

  static Sweeps of(Result result) {
    List<Sweep> sweeps = Sweep.in(result.evidence());
    int cores = SweepTables.cores(result);
    return new Sweeps(
        sweeps.stream()
            .map(
                sweep ->
                    new Swept(
                        Text.plain(SweepTables.title(sweep)),
                        SweepTables.findings(sweep),
                        SweepTables.table(sweep, cores).filledColumns()))
            .toList(),
        SweepTables.footnote(sweeps, cores).orElse(null));
  }
}
