package dev.abreast;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.DataInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StatsTest {
  /** A program with totals of its own, since {@link Stats} has one set for each JVM. */
  static final class Program {
    private Program() {}

    public static void main(String[] args) {
      Locale.setDefault(Locale.forLanguageTag("ar-EG"));
      Stats.counter("misses").add(1234);
      Stats.counter("a \"b\"\\\né").increment();
      Stats.timer("idle");
      Timer.Phase phase = Stats.timer("handed.over").start();
      Thread other = new Thread(phase::close);
      other.start();
      while (other.isAlive()) {
        Thread.onSpinWait();
      }
      System.out.print(Stats.toJson() + Stats.counter("misses").total());
    }
  }

  @Test
  void nameGivesTheSameInstrumentEachTime() {
    assertThat(Stats.counter("same")).isSameAs(Stats.counter("same"));
    assertThat(Stats.counter("same")).isNotSameAs(Stats.counter("other"));
    assertThat(Stats.timer("same")).isSameAs(Stats.timer("same"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"time", "time.parse.wall", "alloc", "cpu", "cpu.sys", "scaling", "p99.9"})
  void counterCannotTakeTheNameOfAMetric(String name) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Stats.counter(name))
        .withMessageContaining("another name");
  }

  @ParameterizedTest
  @ValueSource(strings = {"timeouts", "allocations", "cpu.migrations"})
  void nameThatOnlyStartsLikeAMetricIsFine(String name) {
    Stats.counter(name).add(2);

    assertThat(Stats.totals()).containsEntry(name, 2L);
  }

  @Test
  void blankNameIsRefused() {
    assertThatIllegalArgumentException().isThrownBy(() -> Stats.counter(" "));
    assertThatIllegalArgumentException().isThrownBy(() -> Stats.timer(""));
  }

  @Test
  void jsonIsFlatSortedAndEscaped() throws Exception {
    assertThat(run("on").replaceAll("(over.wall\": )\\w+", "$1WALL"))
        .isEqualTo(
            """
            {
              "a \\u0022b\\u0022\\u005c\\u000a\\u00e9": 1,
              "misses": 1234,
              "time.handed.over.count": 1,
              "time.handed.over.sys": null,
              "time.handed.over.user": null,
              "time.handed.over.wall": WALL,
              "time.idle.count": 0,
              "time.idle.sys": 0,
              "time.idle.user": 0,
              "time.idle.wall": 0
            }1234\
            """);
  }

  @ParameterizedTest
  @ValueSource(strings = {"off", "FALSE"})
  void switchedOffItCountsNothing(String value) throws Exception {
    assertThat(run(value)).isEqualTo("{}0");
  }

  @Test
  void classesAreForJava8() throws IOException {
    try (DataInputStream in = new DataInputStream(Stats.class.getResourceAsStream("Stats.class"))) {
      in.skipNBytes(6);

      assertThat(in.readUnsignedShort()).isEqualTo(52);
    }
  }

  private static String run(String stats) throws IOException, InterruptedException {
    Process program =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Dabreast.stats=" + stats,
                "-cp",
                System.getProperty("java.class.path"),
                Program.class.getName())
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    String output = new String(program.getInputStream().readAllBytes(), UTF_8);
    assertThat(program.waitFor()).isZero();
    return output;
  }
}
