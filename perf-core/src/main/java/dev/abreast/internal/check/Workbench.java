package dev.abreast.internal.check;

import dev.abreast.internal.git.Repository;
import dev.abreast.internal.measure.Launcher;
import dev.abreast.internal.measure.Sampler;
import dev.abreast.internal.measure.Witness;
import dev.abreast.internal.model.Baseline;
import dev.abreast.internal.model.Benchmark;
import dev.abreast.internal.model.Build;
import dev.abreast.internal.model.BuiltModule;
import dev.abreast.internal.model.Candidate;
import dev.abreast.internal.model.Evidence;
import dev.abreast.internal.model.Result;
import dev.abreast.internal.model.Subject;
import dev.abreast.internal.settings.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/**
 * A suite's cases for a goal that chooses for itself which forks to run: on the candidate's build,
 * or on any other.
 */
public final class Workbench {
  private final Suite suite;
  private final Settings settings;
  private final Path scratch;
  private final Map<Build, Side> sides = new HashMap<>();
  private final Map<Side, Set<Benchmark>> compiled = new HashMap<>();

  public Workbench(Suite suite, Settings settings, Path scratch) {
    this.suite = suite;
    this.settings = settings;
    this.scratch = scratch;
    sides.put(build(), suite.candidate());
  }

  /** Takes a build of the project as the candidate. */
  public static Workbench of(Project project, Build build) throws IOException {
    Suite suite = project.suite(build, Repository.find(project.directory()).orElse(null));
    return new Workbench(suite, project.settings(), project.scratch());
  }

  /** The candidate's build. */
  public Build build() {
    return suite.candidate().build();
  }

  public List<Subject> subjects() {
    return suite.subjects();
  }

  public String jvm() {
    return suite.candidate().jvmLabel();
  }

  /** All the flags that the forks get. */
  public List<String> forkArguments() {
    return Measurement.forkArguments(settings, subjects());
  }

  /** Readies these cases on a build. It takes about as long for many as for one. */
  public void prepare(List<Subject> subjects, Build build) {
    Partners partners = partners(subjects, build);
    compile(
        side(build), subjects.stream().flatMap(subject -> partners.of(subject).stream()).toList());
    compile(
        suite.candidate(),
        subjects.stream().filter(subject -> partners.of(subject).isEmpty()).toList());
  }

  /** Starts forks of a prepared case on the candidate's build. */
  public Launcher launcher(Subject subject) {
    return suite.candidate().harness(subject).launcher(subject);
  }

  /**
   * Starts forks of a prepared case on a build. One that lacks the case gets the candidate's
   * benchmark on its own classes, as in a check.
   */
  public Launcher launcher(Subject subject, Build build) {
    Side side = side(build);
    return partners(List.of(subject), build)
        .of(subject)
        .map(own -> side.harness(own).launcher(own))
        .orElseGet(() -> new Graft(side, suite.candidate()).launcher(subject));
  }

  /** Measures pairs of a case by the run's method. */
  public Witness paired(Subject subject, Launcher baseline, Launcher candidate) {
    return Sampler.paired(subject, baseline, candidate, List.of(), Agenda.conditions(settings));
  }

  /** Whether a case has the same classes, jars and JDK in two builds. */
  public boolean sameCode(Subject subject, Build one, Build other) {
    Optional<BuiltModule> first = side(one).module(subject.id().module());
    Optional<BuiltModule> second = side(other).module(subject.id().module());
    return first.isPresent()
        && second.isPresent()
        && Objects.equals(first.get().javaHome(), second.get().javaHome())
        && side(one).fingerprint(first.get()).equals(side(other).fingerprint(second.get()));
  }

  /**
   * Compares some of the cases with another build as a check would, but with no like-for-like
   * figure and no row for a removed case.
   *
   * @param sameFiles whether the files that a benchmark may read by their path are the same
   */
  public Result compare(
      List<Subject> subjects,
      Build build,
      boolean sameFiles,
      Baseline baseline,
      Candidate candidate,
      Consumer<Result> soFar)
      throws IOException {
    Agenda all = suite.beside(build, sameFiles).agenda(subjects);
    List<Task> tasks =
        all.tasks().stream()
            .filter(task -> task.witness().evidence().status() != Evidence.Status.REMOVED)
            .map(task -> task.likeForLike() == null ? task : Task.paired(task.witness(), null))
            .toList();
    return suite
        .measurement()
        .carryOut(
            new Agenda(tasks, measured -> all.compile().run()),
            new Measurement.Heading(true, baseline, candidate, Map.of("jvm", jvm())),
            soFar);
  }

  private Partners partners(List<Subject> subjects, Build build) {
    Side side = side(build);
    return new Partners(
        build.modules().stream()
            .flatMap(module -> side.subjects(module, settings.selection()).stream())
            .toList(),
        subjects);
  }

  private void compile(Side side, List<Subject> subjects) {
    Set<Benchmark> done = compiled.computeIfAbsent(side, any -> new HashSet<>());
    side.compile(subjects.stream().filter(subject -> !done.contains(subject.benchmark())).toList());
    subjects.forEach(subject -> done.add(subject.benchmark()));
  }

  private Side side(Build build) {
    return sides.computeIfAbsent(build, any -> new Side(build, settings.candidateJvm(), scratch));
  }
}
