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

  /**
   * A culprit that was reverted is not why the bad end is slow, so the search goes on after the
   * revert.
   */
  Finding search(List<Commit> line, Scale scale) throws IOException, Unusable {
    Finding finding = descend(line, scale);
    Commit undone =
        finding.culprit().flatMap(culprit -> lineage.revertOf(culprit, line)).orElse(null);
    if (undone == null || undone.equals(line.get(line.size() - 1))) {
      return finding;
    }
    try {
      Step level = scale.place(undone);
      narrator.reverted(finding.step().after(), undone);
      narrator.placed(level, level.larger());
      if (level.larger()) {
        return finding;
      }
    } catch (Unusable e) {
      narrator.skipped(e);
      return finding;
    }
    return search(line.subList(line.indexOf(undone), line.size()), scale);
  }

  private Finding descend(List<Commit> line, Scale scale) throws IOException, Unusable {
    Map<String, Boolean> guesses = Guesses.from(records, line, scale.total(Looks.FIRST).mean());
    Finding finding = new Search(line, scale, guesses, narrator).run();
    if (finding.culprit().isEmpty()) {
      return finding;
    }
    Commit merge = finding.step().after();
    for (Lineage.Branch branch : lineage.branches(merge, finding.step().before())) {
      try {
        Step whole = scale.blame(branch.base(), branch.tip());
        narrator.branch(merge, whole);
        if (whole.likely()) {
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
