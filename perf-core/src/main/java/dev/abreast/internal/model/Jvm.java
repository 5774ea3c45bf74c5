package dev.abreast.internal.model;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The launcher and flags for one side's forks. A null launcher leaves the choice to the build.
 *
 * @param eitherSide the flags that this side or the other has
 */
public record Jvm(@Nullable Path java, List<String> args, List<String> eitherSide) {
  public Jvm(@Nullable Path java, List<String> args) {
    this(java, args, args);
  }
}
