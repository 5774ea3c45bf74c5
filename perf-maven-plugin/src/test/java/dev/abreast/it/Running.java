package dev.abreast.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.fail;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** A program under way. Closing it ends whatever is left of it. */
final class Running implements AutoCloseable {
  /** Only a hang takes this long, even with every plugin still to download. */
  private static final Duration PATIENCE = Duration.ofMinutes(10);

  private final Process process;
  private final Path log;

  interface Condition {
    boolean holds() throws IOException;
  }

  Running(ProcessBuilder builder, Path log) throws IOException {
    this.log = log;
    this.process = builder.redirectErrorStream(true).redirectOutput(log.toFile()).start();
    process.getOutputStream().close();
  }

  ProcessHandle handle() {
    return process.toHandle();
  }

  void await(String what, Condition condition) throws IOException, InterruptedException {
    long start = System.nanoTime();
    while (!condition.holds()) {
      if (process.waitFor(50, TimeUnit.MILLISECONDS)
          || System.nanoTime() - start > PATIENCE.toNanos()) {
        fail("Waited in vain for %s:%n%s", what, output());
      }
    }
  }

  Finished finish() throws IOException, InterruptedException {
    if (!process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS)) {
      fail("It did not end:%n%s", output());
    }
    return new Finished(process.exitValue(), output());
  }

  @Override
  public void close() {
    List<ProcessHandle> descendants = process.descendants().toList();
    process.destroyForcibly();
    descendants.forEach(ProcessHandle::destroyForcibly);
  }

  private String output() throws IOException {
    return new String(Files.readAllBytes(log), UTF_8).replace("\r\n", "\n");
  }
}
