package dev.abreast.internal.bisect;

import static java.util.Objects.requireNonNull;

import dev.abreast.internal.model.Commit;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Bisects one line of commits. Each turn is taken on few pairs, and the step that it ends on is
 * then measured in full. If that step does not hold, the turns on either side of it are measured in
 * full too, and the search goes on from one that was wrong.
 */
final class Search {
  /** What a commit's place rests on. */
  private enum Basis {
    RECORDS,
    FEW_PAIRS,
    CERTAIN
  }

  private record Place(boolean slow, Basis basis) {}

  private final List<Commit> line;
  private final Scale scale;
  private final Narrator narrator;
  private final TreeMap<Integer, Place> places = new TreeMap<>();
  private final Set<Integer> skipped = new HashSet<>();

  /**
   * Takes the line from its good end to its bad one.
   *
   * @param guesses whether a commit is slow, by its id, for those of which the records tell
   */
  Search(List<Commit> line, Scale scale, Map<String, Boolean> guesses, Narrator narrator) {
    this.line = line;
    this.scale = scale;
    this.narrator = narrator;
    for (int index = 0; index < line.size(); index++) {
      Boolean slow = guesses.get(line.get(index).id());
      if (slow != null) {
        places.put(index, new Place(slow, Basis.RECORDS));
      }
    }
    places.put(0, new Place(false, Basis.CERTAIN));
    places.put(line.size() - 1, new Place(true, Basis.CERTAIN));
    if (places.size() > 2) {
      narrator.recorded(places.size() - 2);
    }
  }

  /** Fails only where an end cannot be measured. */
  Finding run() throws IOException, Unusable {
    Optional<Finding> finding = Optional.empty();
    while (finding.isEmpty()) {
      // Of several slowdowns that the records show, only the last has not been undone.
      int before =
          places.descendingMap().entrySet().stream()
              .filter(entry -> !entry.getValue().slow())
              .findFirst()
              .orElseThrow()
              .getKey();
      int after = places.higherKey(before);
      Optional<Integer> next =
          IntStream.range(before + 1, after)
              .boxed()
              .filter(index -> !skipped.contains(index))
              .min(Comparator.comparingInt(index -> Math.abs(2 * index - before - after)));
      try {
        if (next.isPresent()) {
          places.put(next.get(), new Place(isSlow(next.get(), before, after), Basis.FEW_PAIRS));
        } else {
          finding = conclude(before, after);
        }
      } catch (Unusable e) {
        skip(e);
      }
    }
    return finding.get();
  }

  private boolean isSlow(int index, int before, int after) throws IOException, Unusable {
    Commit commit = line.get(index);
    for (int neighbour : List.of(before, after)) {
      Place known = requireNonNull(places.get(neighbour));
      // A commit that the records placed has not been built.
      if (known.basis() != Basis.RECORDS && scale.same(commit, line.get(neighbour))) {
        narrator.same(commit, line.get(neighbour), known.slow());
        return known.slow();
      }
    }
    Step level = scale.place(commit);
    narrator.placed(level, level.larger());
    return level.larger();
  }

  /** Empty if a turn proved wrong. */
  private Optional<Finding> conclude(int before, int after) throws IOException, Unusable {
    Step step = scale.blame(line.get(before), line.get(after));
    narrator.weighed(step);
    List<Commit> between = List.copyOf(line.subList(before + 1, after));
    Finding.Kind kind;
    if (step.holds()) {
      kind = between.isEmpty() ? Finding.Kind.CULPRIT : Finding.Kind.HIDDEN;
    } else if (overturns(after) || overturns(before)) {
      return Optional.empty();
    } else {
      kind = step.sure() && !step.larger() ? Finding.Kind.SPREAD : Finding.Kind.UNSURE;
    }
    return Optional.of(new Finding(kind, step, between, null));
  }

  /**
   * A turn was wrong only if there is room for a culprit on the side that it ruled out. A commit
   * near halfway leaves room on neither.
   */
  private boolean overturns(int index) throws IOException, Unusable {
    Place place = requireNonNull(places.get(index));
    if (place.basis() == Basis.CERTAIN) {
      return false;
    }
    Step level =
        scale.weigh(line.get(0), line.get(index), place.slow() ? 1 - Scale.MOST : Scale.MOST);
    narrator.placed(level, level.larger());
    places.put(index, new Place(level.larger(), Basis.CERTAIN));
    boolean wrong = level.larger() != place.slow();
    if (wrong) {
      places.values().removeIf(each -> each.basis() == Basis.RECORDS);
    }
    return wrong;
  }

  private void skip(Unusable unusable) throws Unusable {
    int index = line.indexOf(unusable.commit());
    if (index <= 0 || index == line.size() - 1) {
      throw unusable;
    }
    places.remove(index);
    skipped.add(index);
    narrator.skipped(unusable);
  }
}
