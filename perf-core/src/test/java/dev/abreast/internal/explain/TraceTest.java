package dev.abreast.internal.explain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.abreast.internal.explain.Trace.Role;
import java.util.List;
import org.junit.jupiter.api.Test;

class TraceTest {
  private static final String WORKER = "p.Bench.run-jmh-worker-1";
  private static final String OUTER =
      "java.lang.Thread.run org.openjdk.jmh.runner.Handler.call p.jmh_generated.Bench_run_jmhTest.run_AverageTime ";
  private static final String LOOP = OUTER + "p.jmh_generated.Bench_run_jmhTest.run_avgt_jmhStub ";

  @Test
  void benchmarksStackStartsAtItsMethod() {
    Trace trace = of(WORKER, LOOP + "p.Bench.run p.Code.work");

    assertThat(trace.role()).isEqualTo(Role.BENCHMARK);
    assertThat(trace.frames()).map(Frame::name).containsExactly("p.Bench.run", "p.Code.work");
  }

  @Test
  void harnessFixturesAndUntimedCallsAreHidden() {
    assertThat(
            List.of(
                of(WORKER, LOOP),
                of(WORKER, LOOP + "org.openjdk.jmh.infra.Blackhole.consume"),
                of(WORKER, LOOP + "p.Bench.setUp p.Code.work"),
                of(WORKER, OUTER + "p.Bench.run p.Code.work"),
                of(WORKER, "java.lang.Thread.run java.util.concurrent.ThreadPoolExecutor.getTask"),
                of("main", "dev.abreast.internal.fork.ForkMain.main java.net.Socket.read"),
                of("JFR Periodic Tasks", "java.lang.Thread.run")))
        .noneMatch(Trace::shown)
        .map(Trace::role)
        .containsExactly(
            Role.LOOP,
            Role.LOOP,
            Role.FIXTURE,
            Role.HARNESS,
            Role.HARNESS,
            Role.HARNESS,
            Role.HARNESS);
  }

  @Test
  void poolsWorkAndStacksTooDeepToRecordAreKept() {
    assertThat(of("pool-1", "java.lang.Thread.run p.Code.work").role()).isEqualTo(Role.BACKGROUND);

    Trace deep = Trace.of(WORKER, Profiles.frames("p.Code.work"), true);
    assertThat(deep.role()).isEqualTo(Role.BENCHMARK);
    assertThat(deep.frames())
        .map(Frame::name)
        .containsExactly("[deeper than recorded]", "p.Code.work");
  }

  @Test
  void benchmarkInAPackageOfJmhsIsNoHarness() {
    assertThat(of(WORKER, LOOP + "org.openjdk.jmh.samples.Sample.run").role())
        .isEqualTo(Role.BENCHMARK);
    assertThat(of(WORKER, LOOP + "org.openjdk.jmh.samples.Sample.setUp").role())
        .isEqualTo(Role.FIXTURE);
  }

  private static Trace of(String thread, String stack) {
    return Trace.of(thread, Profiles.frames(stack), false);
  }
}
