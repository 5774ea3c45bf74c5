package dev.abreast.samples;

import dev.abreast.Gate;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/**
 * A {@code new} costs memory only if its object escapes, and a limit keeps it from starting to.
 *
 * <pre>mvn perf:run -pl perf-samples -Dperf.include=EscapeBench</pre>
 *
 * <p>Both methods make one point. Expect {@code escapes} to allocate the size of that point, and
 * {@code staysLocal} nothing, because the JIT keeps its fields in registers. The limit needs no
 * baseline: add {@code -Dperf.jvmArgs=-XX:-DoEscapeAnalysis} to see it broken.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
public class EscapeBench {
  private int x = 3;
  private int y = 4;

  /** A position on a grid. */
  public record Point(int x, int y) {
    int stepsFromOrigin() {
      return Math.abs(x) + Math.abs(y);
    }
  }

  @Benchmark
  @Gate(metric = "alloc", max = "0 B/op")
  public int staysLocal() {
    return new Point(x, y).stepsFromOrigin();
  }

  @Benchmark
  public Point escapes() {
    return new Point(x, y);
  }
}
