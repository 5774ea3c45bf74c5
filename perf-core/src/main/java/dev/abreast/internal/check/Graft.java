package dev.abreast.internal.check;

import dev.abreast.internal.classes.ClassFiles;
import dev.abreast.internal.jmh.Harness;
import dev.abreast.internal.jmh.JvmLauncher;
import dev.abreast.internal.model.Benchmark;
import dev.abreast.internal.model.Build;
import dev.abreast.internal.model.BuiltModule;
import dev.abreast.internal.model.Subject;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Runs the candidate's benchmark on the baseline's classes. */
final class Graft {
  private final Side baseline;
  private final Side candidate;
  private final Map<List<Object>, Path> overlays = new HashMap<>();

  Graft(Side baseline, Side candidate) {
    this.baseline = baseline;
    this.candidate = candidate;
  }

  JvmLauncher launcher(Subject subject) {
    Harness harness = candidate.harness(subject);
    BuiltModule module = harness.module();
    List<Path> classPath = new ArrayList<>();
    classPath.add(
        overlays.computeIfAbsent(
            List.of(module.id(), subject.benchmark().ownClasses()),
            key -> overlay(module, subject.benchmark())));
    Optional<BuiltModule> old = baseline.module(module.id());
    old.ifPresent(same -> classPath.addAll(same.classPath()));
    // What the benchmark needs beyond that: third-party jars, and the baseline's own siblings.
    module
        .classPath()
        .forEach(
            entry ->
                classPath.addAll(
                    candidate.build().made(entry) ? counterparts(entry) : List.of(entry)));
    BuiltModule place =
        old.orElseGet(
            () ->
                new BuiltModule(
                    module.id(), module.directory(), List.of(), List.of(), module.javaHome()));
    return harness.launcher(subject, classPath, place.directory(), baseline.harness(place));
  }

  private List<Path> counterparts(Path product) {
    return candidate.build().products().entrySet().stream()
        .filter(entry -> entry.getValue().equals(product))
        .map(entry -> baseline.build().products().get(entry.getKey()))
        .filter(Objects::nonNull)
        .toList();
  }

  /**
   * Test classes are all benchmark code. Main classes may also hold the code under test, so from
   * there only the benchmark's own classes are taken.
   */
  private Path overlay(BuiltModule module, Benchmark benchmark) {
    String file =
        benchmark.name().substring(0, benchmark.name().lastIndexOf('.')).replace('.', '/')
            + ".class";
    Optional<Path> tests =
        module.outputs().stream()
            .skip(1)
            .filter(output -> Files.isRegularFile(output.resolve(file)))
            .findAny();
    if (tests.isPresent() && candidate.build().products().containsKey(Build.testsOf(module.id()))) {
      return tests.get();
    }
    Path overlay = candidate.newDirectory("graft");
    for (Path output : module.outputs()) {
      ClassFiles.forEach(
          output,
          name -> ClassFiles.belongsTo(name, benchmark.ownClasses()),
          (name, bytes) -> {
            try {
              Files.createDirectories(overlay.resolve(name).getParent());
              Files.write(overlay.resolve(name), bytes);
            } catch (IOException e) {
              throw new UncheckedIOException(e);
            }
          });
    }
    return overlay;
  }
}
