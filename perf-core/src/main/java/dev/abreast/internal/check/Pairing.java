package dev.abreast.internal.check;

import dev.abreast.internal.classes.Fingerprint;
import dev.abreast.internal.jmh.Harness;
import dev.abreast.internal.measure.Launcher;
import dev.abreast.internal.measure.Sampler;
import dev.abreast.internal.measure.Witness;
import dev.abreast.internal.model.Benchmark;
import dev.abreast.internal.model.BuiltModule;
import dev.abreast.internal.model.Case;
import dev.abreast.internal.model.Evidence.Status;
import dev.abreast.internal.model.Subject;
import dev.abreast.internal.model.Words;
import dev.abreast.internal.settings.Settings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Decides for each case what it is compared with, or that it need not be. */
final class Pairing {
  private final Side baseline;
  private final Side candidate;
  private final Settings settings;
  private final boolean sameSurroundings;
  private final Graft graft;

  /**
   * Takes whether all that a benchmark could depend on, its class path aside, is the same on both
   * sides.
   */
  Pairing(Side baseline, Side candidate, Settings settings, boolean sameSurroundings) {
    this.baseline = baseline;
    this.candidate = candidate;
    this.settings = settings;
    this.sameSurroundings = sameSurroundings;
    this.graft = new Graft(baseline, candidate);
  }

  /** Whether no benchmark could tell the sides apart. */
  boolean identical() {
    return baseline.build().modules().size() == candidate.build().modules().size()
        && candidate.build().modules().stream().allMatch(module -> unchanged(module.id()));
  }

  /**
   * The tasks for the candidate's cases and then for the removed ones, with their harnesses
   * compiled when asked.
   */
  Agenda agenda(List<Subject> subjects) {
    Map<Case, Subject> unmatched = new LinkedHashMap<>();
    baseline.build().modules().stream()
        .filter(module -> !skipped(module.id()))
        .forEach(
            module ->
                baseline
                    .subjects(module, settings.selection())
                    .forEach(old -> unmatched.put(old.id(), old)));
    Map<Case, Subject> partners = new HashMap<>();
    // A benchmark that moved to another module is still the same one, but only if none stayed.
    subjects.forEach(
        subject ->
            Optional.ofNullable(unmatched.remove(subject.id()))
                .ifPresent(old -> partners.put(subject.id(), old)));
    for (Subject subject : subjects) {
      baseline.build().modules().stream()
          .map(module -> subject.id().withModule(module.id()))
          .filter(
              moved ->
                  !partners.containsKey(subject.id())
                      && !skipped(subject.id().module())
                      && unmatched.containsKey(moved))
          .findFirst()
          .ifPresent(moved -> partners.put(subject.id(), unmatched.remove(moved)));
    }
    List<Subject> measured =
        subjects.stream()
            .filter(subject -> !skipped(subject.id().module()) || subject.gating().hasLimit())
            .toList();
    List<Task> tasks = new ArrayList<>();
    for (Subject subject : subjects) {
      tasks.add(
          skipped(subject.id().module())
              ? Agenda.unchanged(subject, candidate, settings)
              : task(subject, partners.get(subject.id())));
    }
    List<Subject> invalid =
        subjects.stream().filter(subject -> subject.benchmark().invalid() != null).toList();
    Set<String> present =
        subjects.stream().map(subject -> subject.id().benchmark()).collect(Collectors.toSet());
    unmatched.values().stream()
        .filter(old -> invalid.stream().noneMatch(subject -> standsFor(subject, old)))
        .filter(old -> old.benchmark().invalid() == null || !present.contains(old.id().benchmark()))
        .forEach(old -> tasks.add(Task.settled(old, Status.REMOVED, List.of())));
    return new Agenda(
        tasks,
        () -> {
          candidate.compile(measured);
          baseline.compile(partners.values());
        });
  }

  private Task task(Subject subject, @Nullable Subject old) {
    Sampler.Conditions conditions = Agenda.conditions(settings);
    String invalid = subject.benchmark().invalid();
    if (invalid != null) {
      boolean alike = old != null && invalid.equals(old.benchmark().invalid());
      return Task.settled(subject, alike ? Status.BROKEN : Status.ERROR, List.of(invalid));
    }
    Harness harness = candidate.harness(subject);
    Launcher own = harness.launcher(subject);
    if (old == null) {
      String wasInvalid =
          baseline.module(subject.id().module()).stream()
              .flatMap(module -> baseline.harness(module).benchmarks().stream())
              .filter(benchmark -> benchmark.name().equals(subject.id().benchmark()))
              .map(Benchmark::invalid)
              .filter(Objects::nonNull)
              .findAny()
              .orElse(null);
      if (wasInvalid != null) {
        return Task.lone(
            subject,
            candidate,
            Status.NEW,
            List.of("Does not run on the baseline: " + wasInvalid),
            conditions);
      }
      List<String> notes =
          List.of(
              "The baseline lacks this case, so the candidate's benchmark was tried on the baseline's classes.");
      return Task.paired(
          Sampler.paired(subject, graft.launcher(subject), own, notes, conditions), null);
    }
    Harness oldHarness = baseline.harness(old);
    Fingerprint before = baseline.fingerprint(oldHarness.module());
    Fingerprint after = candidate.fingerprint(harness.module());
    List<String> jars = after.otherJars(before);
    List<String> notes =
        jars.isEmpty()
            ? List.of()
            : List.of("The sides have different jars: " + Words.some(jars) + ".");
    Witness likeForLike =
        after.differsIn(subject.benchmark().ownClasses(), before)
            ? Sampler.paired(subject, graft.launcher(subject), own, List.of(), conditions)
            : null;
    return Task.paired(
        Sampler.paired(subject, oldHarness.launcher(old), own, notes, conditions), likeForLike);
  }

  /**
   * An invalid benchmark has one row for all its cases, and a class that does not load one for all
   * its benchmarks.
   */
  private static boolean standsFor(Subject invalid, Subject old) {
    String name = invalid.id().benchmark();
    return name.endsWith(".*")
        ? old.id().benchmark().startsWith(name.substring(0, name.length() - 1))
        : old.id().benchmark().equals(name);
  }

  private boolean skipped(String module) {
    return !settings.force() && unchanged(module);
  }

  private boolean unchanged(String id) {
    Optional<BuiltModule> before = baseline.module(id);
    Optional<BuiltModule> after = candidate.module(id);
    return sameSurroundings
        && before.isPresent()
        && after.isPresent()
        && Objects.equals(before.get().javaHome(), after.get().javaHome())
        && baseline.fingerprint(before.get()).equals(candidate.fingerprint(after.get()));
  }
}
