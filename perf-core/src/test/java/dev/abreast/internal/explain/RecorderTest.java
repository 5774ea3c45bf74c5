package dev.abreast.internal.explain;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.abreast.internal.jmh.Harness;
import dev.abreast.internal.measure.Fork;
import dev.abreast.internal.measure.ForkFailed;
import dev.abreast.internal.model.BuiltModule;
import dev.abreast.internal.model.Jvm;
import dev.abreast.internal.model.Subject;
import dev.abreast.internal.model.Totals;
import dev.abreast.internal.settings.Settings;
import dev.abreast.testing.Sources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One real fork under the recorder. */
class RecorderTest {
  private static final Duration PATIENCE = Duration.ofSeconds(60);
  private static final String BENCH =
      """
      package p;
      import org.openjdk.jmh.annotations.*;
      import org.openjdk.jmh.infra.*;
      import org.openjdk.jmh.runner.*;
      @State(Scope.Thread)
      public class Bench {
        long sum;
        long[] kept;
        boolean warming;

        @Setup(Level.Iteration) public void iteration(IterationParams params) {
          warming = params.getType() == IterationType.WARMUP;
        }
        @Setup(Level.Invocation) public void fixture() { spin(); }
        @Benchmark public void run() throws Exception {
          Runnable work = () -> spin();
          if (warming) warmUp(); else work.run();
          kept = new long[20_000];
          Thread.sleep(1);
        }
        void warmUp() { spin(); }
        void spin() { for (int i = 0; i < 2_000_000; i++) sum = sum * 31 + i; }
      }
      """;

  @Test
  void profileHoldsTheMeasuredCallsAlone(@TempDir Path temp) throws IOException, ForkFailed {
    List<Path> classes =
        List.of(Sources.compile(Map.of("p.Bench", BENCH), temp.resolve("classes")));
    Harness harness =
        new Harness(
            new BuiltModule("", temp, classes, classes, null),
            new Jvm(null, List.of("-XX:TieredStopAtLevel=1")),
            temp.resolve("harness"));
    harness.compile(harness.benchmarks());
    Subject subject =
        Settings.parse(Map.of(), List.of())
            .selection()
            .subjects("", harness.benchmarks().get(0))
            .get(0);
    Recorder recorder =
        new Recorder(harness.launcher(subject), 1, Files.createDirectory(temp.resolve("a b,c=d")));

    Totals totals;
    try (Fork fork = recorder.start()) {
      fork.awaitReady(PATIENCE);
      fork.run(Duration.ofMillis(100), Fork.Step.WARM_UP, PATIENCE);
      fork.run(Duration.ofMillis(600), Fork.Step.LAST, PATIENCE);
      totals = fork.finished().totals();
    }
    Profile profile = recorder.profiles(List.of(totals)).get(0);

    assertThat(profile.time().keySet())
        .map(trace -> trace.frames().stream().map(Frame::name).collect(joining(" ")))
        .contains("p.Bench.run p.Bench.lambda$run p.Bench.spin")
        .anyMatch(stack -> stack.contains("Thread.sleep") && stack.endsWith("[blocked]"))
        .allMatch(stack -> stack.startsWith("p.Bench.run") && !stack.contains("warmUp"));
    assertThat(profile.allocated().keySet())
        .extracting(trace -> trace.frames().get(0), Trace::object)
        .contains(tuple(new Frame("p.Bench", "run", 18), "long[]"));
    assertThat(profile.bytes()).isBetween(100_000.0, 250_000.0);
  }
}
