package dev.abreast.internal.check;

import dev.abreast.internal.classes.Fingerprint;
import dev.abreast.internal.jmh.ClassLog;
import dev.abreast.internal.jmh.Harness;
import dev.abreast.internal.measure.Launcher;
import dev.abreast.internal.measure.Sampler;
import dev.abreast.internal.measure.Witness;
import dev.abreast.internal.model.Benchmark;
import dev.abreast.internal.model.BuiltModule;
import dev.abreast.internal.model.Evidence.Status;
import dev.abreast.internal.model.Problem;
import dev.abreast.internal.model.Reach;
import dev.abreast.internal.model.Subject;
import dev.abreast.internal.model.Words;
import dev.abreast.internal.settings.Selection;
import dev.abreast.internal.settings.Settings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Decides for each case what it is compared with, or that it need not be. */
final class Pairing {
  private final Side baseline;
  private final Side candidate;
  private final Settings settings;
  private final @Nullable String surroundings;
  private final Reaches reaches;
  private final Graft graft;
  private final Map<String, Boolean> skipped = new HashMap<>();
  private final Map<String, Optional<String>> differences = new HashMap<>();

  /** Takes what else than its class path a benchmark could find different, if anything. */
  Pairing(
      Side baseline,
      Side candidate,
      Settings settings,
      @Nullable String surroundings,
      Reaches reaches) {
    this.baseline = baseline;
    this.candidate = candidate;
    this.settings = settings;
    this.surroundings = surroundings;
    this.reaches = reaches;
    this.graft = new Graft(baseline, candidate);
  }

  /** Whether no benchmark could tell the sides apart. */
  boolean identical() {
    return baseline.build().modules().size() == candidate.build().modules().size()
        && candidate.build().modules().stream().allMatch(module -> unchanged(module.id()));
  }

  Side baseline() {
    return baseline;
  }

  String baselineJvm() {
    return baseline.jvmLabel();
  }

  /** The tasks for the candidate's cases, and then for the removed ones. */
  Agenda agenda(List<Subject> subjects) {
    List<Subject> changed =
        subjects.stream().filter(subject -> !skipped(subject.id().module())).toList();
    Partners partners = new Partners(baselineSubjects(), changed);
    List<Task> tasks = new ArrayList<>();
    for (Subject subject : subjects) {
      tasks.add(
          skipped(subject.id().module())
              ? Agenda.unchanged(subject, candidate, settings, List.of())
              : task(subject, partners));
    }
    partners.removed().forEach(old -> tasks.add(Task.settled(old, Status.REMOVED, List.of())));
    return new Agenda(
        tasks,
        measured -> {
          candidate.compile(measured);
          baseline.compile(
              measured.stream().flatMap(subject -> partners.of(subject).stream()).toList());
        });
  }

  private List<Subject> baselineSubjects() {
    List<Subject> subjects = new ArrayList<>();
    Selection selection = settings.selection();
    for (BuiltModule module : baseline.build().modules()) {
      if (!skipped(module.id())) {
        baseline.harness(module).benchmarks().stream()
            .filter(selection::selects)
            .forEach(benchmark -> subjects.addAll(oldSubjects(module, benchmark)));
      }
    }
    return subjects;
  }

  /** Nobody can mend a bad annotation in a past commit, so it must not stop the check. */
  private List<Subject> oldSubjects(BuiltModule module, Benchmark benchmark) {
    try {
      return settings.selection().subjects(module.id(), benchmark);
    } catch (Problem e) {
      return settings
          .selection()
          .subjects(
              module.id(), Benchmark.invalid(benchmark.name(), String.valueOf(e.getMessage())));
    }
  }

  private Task task(Subject subject, Partners partners) {
    Sampler.Conditions conditions = Agenda.conditions(settings);
    String invalid = subject.benchmark().invalid();
    Optional<String> wasInvalid = partners.whyInvalidBefore(subject);
    if (invalid != null) {
      boolean alike = wasInvalid.filter(invalid::equals).isPresent();
      return Task.settled(subject, alike ? Status.BROKEN : Status.ERROR, List.of(invalid));
    }
    if (wasInvalid.isPresent()) {
      return Task.lone(
              subject,
              candidate,
              Status.NEW,
              List.of("Does not run on the baseline: " + wasInvalid.get()),
              conditions)
          .because("it is new");
    }
    Harness harness = candidate.harness(subject);
    Launcher own = harness.launcher(subject);
    Subject old = partners.of(subject).orElse(null);
    if (old == null) {
      List<String> notes =
          List.of(
              "The baseline lacks this case, so the candidate's benchmark was tried on the baseline's classes.");
      return Task.paired(
              Sampler.paired(subject, graft.launcher(subject), own, notes, conditions), null)
          .because("it is new");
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
    if (!ClassLog.worksOn(harness.jvmName())
        || !ClassLog.worksOn(oldHarness.jvmName())
        || !settings.sameJvm()) {
      return Task.paired(
              Sampler.paired(subject, oldHarness.launcher(old), own, notes, conditions),
              likeForLike)
          .because(
              settings.sameJvm()
                  ? "this JVM does not list the classes that it loads"
                  : "the JVM or its flags differ");
    }
    Trace was = new Trace(baseline, old);
    Trace is = new Trace(candidate, subject);
    Sampler pairs = Sampler.paired(subject, was.launcher(), is.launcher(), notes, conditions);
    Task measuring = Task.paired(pairs, likeForLike).learning(() -> learn(pairs, was, is));
    Optional<String> forAll =
        settings.force()
            ? Optional.of("perf.force is set")
            : differences.computeIfAbsent(subject.id().module(), this::differenceForAll);
    if (forAll.isPresent() || !old.id().equals(subject.id())) {
      return measuring.because(forAll.orElse("it has moved"));
    }
    return new Screening(
            old,
            was,
            is,
            after.changedClasses(before),
            reaches,
            note -> Agenda.unchanged(subject, candidate, settings, List.of(note)))
        .recall(measuring);
  }

  /** The pilots' logs count only if they ran to their end, and for as long as any fork. */
  private Optional<Reach> learn(Sampler pairs, Trace was, Trace is) {
    if (pairs.evidence().pairs() == 0 || pairs.hadBriefPilot()) {
      return Optional.empty();
    }
    was.seen().map(was::reach).ifPresent(reaches::keep);
    return is.seen().map(is::reach);
  }

  private boolean skipped(String module) {
    return !settings.force() && skipped.computeIfAbsent(module, this::unchanged);
  }

  private boolean unchanged(String id) {
    return differences.computeIfAbsent(id, this::differenceForAll).isEmpty()
        && baseline
            .fingerprint(baseline.module(id).orElseThrow())
            .equals(candidate.fingerprint(candidate.module(id).orElseThrow()));
  }

  /** What any case of a module might notice, whichever classes it runs. */
  private Optional<String> differenceForAll(String id) {
    Optional<BuiltModule> before = baseline.module(id);
    Optional<BuiltModule> after = candidate.module(id);
    if (surroundings != null) {
      return Optional.of(surroundings);
    }
    if (before.isEmpty() || after.isEmpty()) {
      return Optional.of("only one side has its module");
    }
    return Objects.equals(before.get().javaHome(), after.get().javaHome())
        ? candidate.fingerprint(after.get()).differenceForAll(baseline.fingerprint(before.get()))
        : Optional.of("the toolchain differs");
  }
}
