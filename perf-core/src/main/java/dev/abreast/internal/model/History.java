package dev.abreast.internal.model;

import java.util.List;
import java.util.Optional;

/**
 * What the records say of a line of commits.
 *
 * @param commits first parents, oldest first, from the first that has a point. A position is an
 *     index into this list
 */
public record History(List<Commit> commits, List<Timeline> timelines) {
  public static final History NONE = new History(List.of(), List.of());

  public Optional<Timeline> of(Case id) {
    return timelines.stream().filter(timeline -> timeline.id().equals(id)).findFirst();
  }
}
