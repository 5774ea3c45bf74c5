package dev.abreast.internal.check;

import static java.util.stream.Collectors.joining;

import dev.abreast.internal.classes.Fingerprint;
import dev.abreast.internal.jmh.Harness;
import dev.abreast.internal.model.Benchmark;
import dev.abreast.internal.model.Build;
import dev.abreast.internal.model.BuiltModule;
import dev.abreast.internal.model.Case;
import dev.abreast.internal.model.Jvm;
import dev.abreast.internal.model.Subject;
import dev.abreast.internal.process.Child;
import dev.abreast.internal.settings.Selection;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** One side's modules, with their harnesses and fingerprints made when first needed. */
final class Side {
  private final Build build;
  private final Jvm jvm;
  private final Path scratch;
  private final Map<String, Harness> harnesses = new HashMap<>();
  private final Map<String, Fingerprint> fingerprints = new HashMap<>();
  private final Map<Harness, String> identities = new HashMap<>();

  Side(Build build, Jvm jvm, Path scratch) {
    this.build = build;
    this.jvm = jvm;
    this.scratch = scratch;
  }

  Build build() {
    return build;
  }

  Optional<BuiltModule> module(String id) {
    return build.modules().stream().filter(module -> module.id().equals(id)).findAny();
  }

  Harness harness(BuiltModule module) {
    return harnesses.computeIfAbsent(
        module.id(),
        id -> {
          try {
            return new Harness(module, jvm, newDirectory("harness"));
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
  }

  Harness harness(Subject subject) {
    return harness(module(subject.id().module()).orElseThrow());
  }

  Fingerprint fingerprint(BuiltModule module) {
    return fingerprints.computeIfAbsent(module.id(), id -> Fingerprint.of(module, build));
  }

  /** A harness's code, JVM and flags, in a form that is the same on another machine. */
  String identity(Harness harness) {
    return identities.computeIfAbsent(
        harness,
        any ->
            fingerprint(harness.module()).digest()
                + harness.jvmName()
                + jvm.args()
                + Child.inheritedJvmOptions().toList());
  }

  List<Benchmark> benchmarks() {
    return build.modules().stream()
        .flatMap(module -> harness(module).benchmarks().stream())
        .toList();
  }

  /** The benchmark that can run a case: in its module, with its name and its parameters. */
  Optional<Benchmark> benchmarkFor(Case id) {
    return module(id.module()).stream()
        .flatMap(module -> harness(module).benchmarks().stream())
        .filter(benchmark -> benchmark.name().equals(id.benchmark()))
        .filter(benchmark -> benchmark.params().keySet().equals(id.params().keySet()))
        .findAny();
  }

  List<Subject> subjects(BuiltModule module, Selection selection) {
    return harness(module).benchmarks().stream()
        .filter(selection::selects)
        .flatMap(benchmark -> selection.subjects(module.id(), benchmark).stream())
        .toList();
  }

  /** Compiles what these cases need. */
  void compile(Collection<Subject> subjects) {
    subjects.stream()
        .collect(
            Collectors.groupingBy(
                this::harness, Collectors.mapping(Subject::benchmark, Collectors.toSet())))
        .forEach(Harness::compile);
  }

  /** The JVMs of the modules looked at so far, with their flags; empty if there are none. */
  String jvmLabel() {
    String names =
        harnesses.values().stream()
            .map(Harness::jvmName)
            .distinct()
            .sorted()
            .collect(joining(", "));
    return names.isEmpty() ? "" : (names + " " + String.join(" ", jvm.args())).strip();
  }

  Path newDirectory(String purpose) {
    try {
      return Files.createTempDirectory(Files.createDirectories(scratch), purpose);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
