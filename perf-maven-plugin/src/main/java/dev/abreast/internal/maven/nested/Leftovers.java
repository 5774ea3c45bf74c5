package dev.abreast.internal.maven.nested;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.abreast.internal.classes.Fingerprint;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.maven.model.Resource;
import org.apache.maven.project.MavenProject;

/**
 * Clears what an earlier build left in a module's output and Maven would keep: classes compiled
 * with other options, and resources that have been deleted. The baseline is built from nothing, so
 * either would hide a change.
 */
final class Leftovers {
  private static final String MEMORY = "abreast-build.txt";

  private Leftovers() {}

  static void clear(MavenProject project) throws IOException {
    Path target = Path.of(project.getBuild().getDirectory());
    Path memory = target.resolve(MEMORY);
    List<String> before = Files.exists(memory) ? Files.readAllLines(memory) : List.of("");
    List<String> now = new ArrayList<>(List.of(compilerSettings(project)));
    addCopies(project, project.getResources(), project.getBuild().getOutputDirectory(), now);
    addCopies(
        project, project.getTestResources(), project.getBuild().getTestOutputDirectory(), now);
    if (before.indexOf(now.get(0)) != 0) {
      forgetInputs(target.resolve("maven-status"));
    }
    Set<String> kept = new HashSet<>(now);
    for (String copy : before.stream().skip(1).filter(file -> !kept.contains(file)).toList()) {
      if (Path.of(copy).normalize().startsWith(target)) {
        Files.deleteIfExists(Path.of(copy));
      }
    }
    Files.createDirectories(target);
    Files.write(memory, now);
  }

  /** With its lists of inputs empty, the compiler plugin compiles everything again. */
  private static void forgetInputs(Path status) throws IOException {
    if (Files.isDirectory(status)) {
      try (Stream<Path> files = Files.walk(status)) {
        for (Path list : files.filter(file -> file.endsWith("inputFiles.lst")).toList()) {
          Files.writeString(list, "");
        }
      }
    }
  }

  private static String compilerSettings(MavenProject project) {
    Stream<Object> plugin =
        Stream.ofNullable(project.getPlugin("org.apache.maven.plugins:maven-compiler-plugin"))
            .flatMap(
                compiler ->
                    Stream.concat(
                        Stream.of(compiler.getVersion(), compiler.getConfiguration()),
                        compiler.getExecutions().stream()
                            .map(execution -> execution.getConfiguration())));
    Stream<String> properties =
        project.getProperties().stringPropertyNames().stream()
            .filter(name -> name.startsWith("maven.compiler."))
            .sorted()
            .map(name -> name + "=" + project.getProperties().getProperty(name));
    return Fingerprint.digest(
        (Runtime.version()
                + Stream.concat(plugin, properties).map(String::valueOf).collect(joining("\n")))
            .getBytes(UTF_8));
  }

  private static void addCopies(
      MavenProject project, List<Resource> resources, String output, List<String> copies)
      throws IOException {
    for (Resource resource : resources) {
      Path root =
          project
              .getBasedir()
              .toPath()
              .resolve(Objects.requireNonNullElse(resource.getDirectory(), ""))
              .normalize();
      Path destination =
          Path.of(output).resolve(Objects.requireNonNullElse(resource.getTargetPath(), ""));
      if (Files.isDirectory(root) && !project.getBasedir().toPath().startsWith(root)) {
        try (Stream<Path> files = Files.walk(root)) {
          files
              .filter(Files::isRegularFile)
              .forEach(file -> copies.add(destination.resolve(root.relativize(file)).toString()));
        }
      }
    }
  }
}
