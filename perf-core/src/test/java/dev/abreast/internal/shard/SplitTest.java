package dev.abreast.internal.shard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.abreast.internal.measure.Forecast;
import dev.abreast.internal.model.Case;
import dev.abreast.internal.model.Subject;
import dev.abreast.internal.settings.Shard;
import dev.abreast.testing.Cases;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SplitTest {
  @Test
  void anySuiteIsSplitEvenlyAndAlikeInAnyOrderWithItsSweepsWhole() {
    Random random = new Random(6);
    for (int round = 0; round < 60; round++) {
      List<Subject> suite = suite(random);
      int count = 1 + random.nextInt(9);
      Split split = new Split(suite, count);
      List<Subject> shuffled = new ArrayList<>(suite);
      Collections.shuffle(shuffled, random);

      assertThat(new Split(shuffled, count).digest()).isEqualTo(split.digest());
      assertThat(
              IntStream.rangeClosed(1, count)
                  .boxed()
                  .flatMap(index -> Share.cases(new Shard(index, count), suite).stream())
                  .map(subject -> suite.indexOf(subject))
                  .sorted())
          .containsExactlyElementsOf(IntStream.range(0, suite.size()).boxed().toList());
      assertThat(suite)
          .allMatch(subject -> split.shardOf(subject) == split.shardOf(withThreads(subject, 1)));
      assertWithinOneSweep(suite, split, count);
      suite.stream()
          .collect(Collectors.groupingBy(subject -> subject.id().module()))
          .values()
          .forEach(module -> assertWithinOneSweep(module, split, count));
    }
  }

  @Test
  void oneLongCaseWeighsAsMuchAsManyShortOnes() {
    List<Subject> suite = new ArrayList<>(List.of(subject("", "long", 1, 40_000)));
    IntStream.range(0, 20).forEach(i -> suite.add(subject("", "short" + i, 1, 1000)));

    assertThat(Share.cases(new Shard(1, 2), suite)).containsExactly(suite.get(0));
  }

  @Test
  void threadsThatFollowTheMachinesCoresMoveNothing() {
    Function<Integer, String> digestOn =
        cores ->
            new Split(
                    List.of(
                        subject("", "max", cores, 1000),
                        subject("", "one", 1, 1010),
                        subject("", "two", 1, 1020)),
                    2)
                .digest();

    assertThat(Stream.of(1, 2, 8, 96).map(digestOn)).containsOnly(digestOn.apply(4));
  }

  @Test
  void anotherCaseOrCountChangesTheDigest() {
    List<Subject> suite = List.of(subject("", "a", 1, 10), subject("", "b", 1, 10));

    assertThat(
            Stream.of(new Split(suite, 1), new Split(suite, 2), new Split(suite.subList(0, 1), 2))
                .map(Split::digest))
        .doesNotHaveDuplicates();
  }

  private static void assertWithinOneSweep(List<Subject> cases, Split split, int count) {
    long[] loads = new long[count];
    Map<Case, Long> sweeps = new HashMap<>();
    for (Subject subject : cases) {
      long load = Forecast.fork(subject, 4).toMillis();
      loads[split.shardOf(subject) - 1] += load;
      sweeps.merge(subject.id().withThreads(1), load, Long::sum);
    }
    Arrays.sort(loads);
    assertThat(loads[count - 1] - loads[0]).isLessThanOrEqualTo(Collections.max(sweeps.values()));
  }

  private static List<Subject> suite(Random random) {
    List<Subject> suite = new ArrayList<>();
    for (int i = random.nextInt(40); i >= 0; i--) {
      Subject first = subject("module" + random.nextInt(4), "m" + i, 1, 100 << random.nextInt(7));
      List<Integer> counts = random.nextInt(4) == 0 ? List.of(1, 2, 8, 32) : List.of(1);
      counts.forEach(threads -> suite.add(withThreads(first, threads)));
    }
    return suite;
  }

  private static Subject subject(String module, String method, int threads, int forkMillis) {
    Subject plain = Cases.named("p.B." + method).threads(threads).subject();
    return new Subject(
        plain.id().withModule(module),
        plain.benchmark(),
        plain.gating(),
        Duration.ofMillis(10),
        Duration.ofMillis(forkMillis));
  }

  private static Subject withThreads(Subject subject, int threads) {
    return new Subject(
        subject.id().withThreads(threads),
        subject.benchmark(),
        subject.gating(),
        subject.warmup(),
        subject.forkTime());
  }
}
