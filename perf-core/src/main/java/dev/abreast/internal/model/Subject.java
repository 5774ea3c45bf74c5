package dev.abreast.internal.model;

import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A case with all that is set for it.
 *
 * @param warmup in place of the pilot's choice
 * @param forkTime in place of the pilot's choice
 * @param acceptances the trailers in force
 * @param earlier the recorded figures that stand in for a baseline that is not measured
 */
public record Subject(
    Case id,
    Benchmark benchmark,
    Gating gating,
    @Nullable Duration warmup,
    @Nullable Duration forkTime,
    List<Acceptance> acceptances,
    List<Earlier> earlier) {

  public Subject(
      Case id,
      Benchmark benchmark,
      Gating gating,
      @Nullable Duration warmup,
      @Nullable Duration forkTime) {
    this(id, benchmark, gating, warmup, forkTime, List.of(), List.of());
  }

  public Subject withId(Case other) {
    return new Subject(other, benchmark, gating, warmup, forkTime, acceptances, earlier);
  }

  /** The case, and for a group each of its members. */
  public List<Case> rowCases() {
    Set<String> members = benchmark.members().size() > 1 ? benchmark.members().keySet() : Set.of();
    return Stream.concat(Stream.of(id), members.stream().map(id::member)).toList();
  }

  /** With those of the trailers that name the case or a member of it. */
  public Subject accepting(List<Acceptance> all) {
    List<Case> ids = rowCases();
    List<Acceptance> own = all.stream().filter(each -> ids.stream().anyMatch(each::names)).toList();
    return new Subject(id, benchmark, gating, warmup, forkTime, own, earlier);
  }

  public Subject against(List<Earlier> figures) {
    return new Subject(id, benchmark, gating, warmup, forkTime, acceptances, figures);
  }
}
