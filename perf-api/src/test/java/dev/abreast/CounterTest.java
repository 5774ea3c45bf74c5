package dev.abreast;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.Phaser;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CounterTest {
  private final Counter counter = new Counter();

  @Test
  void addsAnyAmount() {
    counter.increment();
    counter.add(5_000_000_000L);
    counter.add(-2);

    assertThat(counter.total()).isEqualTo(4_999_999_999L);
  }

  @Test
  void losesNothingWithMoreLiveThreadsThanSlots() throws InterruptedException {
    bumpTogether(200, 20_000);

    assertThat(counter.total()).isEqualTo(200L * 20_000);
  }

  @Test
  void keepsTheCountsOfThreadsThatHaveEnded() throws InterruptedException {
    for (int wave = 1; wave <= 10; wave++) {
      bumpTogether(50, 1_000);

      assertThat(counter.total()).isEqualTo(wave * 50_000L);
    }
  }

  private void bumpTogether(int threadCount, int bumps) throws InterruptedException {
    Phaser together = new Phaser(threadCount);
    Runnable work =
        () -> {
          together.arriveAndAwaitAdvance();
          for (int i = 0; i < bumps; i++) {
            counter.increment();
          }
          together.arriveAndAwaitAdvance();
        };
    List<Thread> threads = Stream.generate(() -> new Thread(work)).limit(threadCount).toList();
    threads.forEach(Thread::start);
    for (Thread thread : threads) {
      thread.join();
    }
  }
}
