package dev.abreast.internal.bisect;

import dev.abreast.internal.model.Commit;
import dev.abreast.internal.stats.Looks;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/**
 * Searches a line and, where the culprit is a merge, the branch that it merged. A merge stays the
 * culprit if no branch has the slowdown by itself.
 */
record Descent(Lineage lineage, List<Guesses.Link> records, Narrator narrator) {

  Finding search(List<Commit> line, Scale scale) throws IOException, Unusable {
    Map<String, Boolean> guesses = Guesses.from(records, line, scale.total(Looks.FIRST).mean());
    Finding finding = new Search(line, scale, guesses, narrator).run();
    if (finding.culprit().isEmpty()) {
      return finding;
    }
    Commit merge = finding.step().after();
    for (Lineage.Branch branch : lineage.branches(merge, finding.step().before())) {
      try {
        Step whole = scale.weigh(branch.base(), branch.tip(), Scale.MOST);
        narrator.branch(merge, whole);
        if (whole.holds()) {
          return search(
                  lineage.line(branch.base(), branch.tip()),
                  scale.between(branch.base(), branch.tip()))
              .mergedBy(merge);
        }
      } catch (Unusable e) {
        narrator.skipped(e);
      }
    }
    return finding;
  }
}
