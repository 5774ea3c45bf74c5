package dev.abreast.samples.accuracy;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.Blackhole;

/** Holds a lock file for its whole trial, so a second fork fails beside it but works alone. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
public class LockFile {
  private static final int ROUNDS = 1;

  // Absolute, because each side runs in a directory of its own.
  private static final Path FILE =
      Path.of(System.getProperty("java.io.tmpdir"), "abreast-accuracy.lock").toAbsolutePath();

  private FileChannel channel;

  @Setup
  public void lock() throws IOException {
    channel = FileChannel.open(FILE, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    if (channel.tryLock() == null) {
      channel.close();
      throw new IOException("Another process holds " + FILE);
    }
  }

  @TearDown
  public void unlock() throws IOException {
    channel.close();
  }

  @Benchmark
  public void call() {
    Blackhole.consumeCPU(ROUNDS * 1_000L);
  }
}
