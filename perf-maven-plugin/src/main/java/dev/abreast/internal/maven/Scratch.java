package dev.abreast.internal.maven;

import dev.abreast.internal.model.Listener;
import dev.abreast.internal.process.FileGuard;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;

/**
 * An empty directory under {@code target/perf} for one run. A second run in the same project waits
 * for it.
 */
final class Scratch implements Closeable {
  private final Path path;
  private final FileGuard guard;

  Scratch(Path project, Listener listener) throws IOException {
    Path output = Files.createDirectories(outputOf(project));
    guard =
        FileGuard.take(
            output.resolve(".lock"),
            () -> listener.fact("Waiting", "for another run in this project"));
    path = output.resolve("work");
    // A killed run leaves it behind.
    FileUtils.deleteQuietly(path.toFile());
    Files.createDirectories(path);
  }

  static Path outputOf(Path project) {
    return project.resolve("target").resolve("perf");
  }

  Path path() {
    return path;
  }

  @Override
  public void close() throws IOException {
    FileUtils.deleteQuietly(path.toFile());
    guard.close();
  }
}
