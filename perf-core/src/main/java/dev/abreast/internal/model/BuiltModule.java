package dev.abreast.internal.model;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One built module of one side.
 *
 * @param id its directory within the side, which names it on both sides
 * @param outputs where its own classes are: the main ones, then any test classes
 * @param classPath everything that its benchmarks run on, the outputs included
 * @param javaHome the JDK of its toolchain, if it has one
 */
public record BuiltModule(
    String id, Path directory, List<Path> outputs, List<Path> classPath, @Nullable Path javaHome) {}
