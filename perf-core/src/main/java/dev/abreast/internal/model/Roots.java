package dev.abreast.internal.model;

import java.nio.file.Path;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The directories that hold a project's sources and resources. */
public record Roots(Set<Path> sources, Set<Path> resources) {
  public static final Roots NONE = new Roots(Set.of(), Set.of());

  public boolean holds(Path file) {
    return holdsSource(file) || resources.stream().anyMatch(file::startsWith);
  }

  public boolean holdsSource(Path file) {
    return sources.stream().anyMatch(file::startsWith);
  }

  public Roots and(Roots other) {
    return new Roots(union(sources, other.sources), union(resources, other.resources));
  }

  private static Set<Path> union(Set<Path> some, Set<Path> others) {
    return Stream.concat(some.stream(), others.stream()).collect(Collectors.toUnmodifiableSet());
  }
}
