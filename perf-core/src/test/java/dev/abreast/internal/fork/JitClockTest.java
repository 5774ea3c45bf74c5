package dev.abreast.internal.fork;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JitClockTest {
  @TempDir Path tasks;

  @Test
  void addsUpTheCompilersThreadsAsTheyComeAndGo() throws IOException {
    JitClock clock = new JitClock(tasks.toFile());
    thread(1, "java", 900);
    thread(2, "C1 CompilerThre", 10);
    thread(3, "C2 CompilerThre", 20);
    assertThat(clock.millis()).isEqualTo(30);

    thread(3, "C2 CompilerThre", 25);
    thread(4, "C2 CompilerThre", 7);
    assertThat(clock.millis()).isEqualTo(42);

    FileUtils.deleteDirectory(tasks.resolve("4").toFile());
    thread(2, "C1 CompilerThre", 11);
    assertThat(clock.millis()).isEqualTo(43);
  }

  @Test
  void theFirstTierTellsLittleOfWarmUpUnlessItIsTheOnlyOne() throws IOException {
    JitClock clock = new JitClock(tasks.toFile());
    thread(1, "C1 CompilerThre", 40);
    assertThat(clock.warmingMillis()).isEqualTo(40);

    thread(2, "C2 CompilerThre", 20);
    assertThat(new JitClock(tasks.toFile()).warmingMillis()).isEqualTo(30);
  }

  @Test
  void asksTheJvmWhereTheSystemListsNoThreads() {
    double before = ThreadClocks.compilerMillis();

    assertThat(new JitClock(tasks.resolve("absent").toFile()).millis())
        .isPositive()
        .isBetween(before, ThreadClocks.compilerMillis());
  }

  private void thread(int id, String name, long millis) throws IOException {
    Path task = Files.createDirectories(tasks.resolve("" + id));
    Files.writeString(task.resolve("comm"), name + "\n");
    Files.writeString(task.resolve("schedstat"), millis * 1_000_000 + " 5000000000 3\n");
  }
}
