package dev.abreast.samples.scorecard;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Another job on the machine. A thread for each core sweeps through memory in bursts of up to three
 * seconds, about a third of the time, until the process that started this one is gone.
 */
public final class Neighbour {
  private static final long LONGEST_BURST = TimeUnit.SECONDS.toNanos(3);

  private Neighbour() {}

  public static void main(String[] args) {
    ProcessHandle parent = ProcessHandle.current().parent().orElseThrow();
    for (int core = 0; core < Runtime.getRuntime().availableProcessors(); core++) {
      new Thread(() -> disturb(parent)).start();
    }
  }

  private static void disturb(ProcessHandle parent) {
    SplittableRandom random = new SplittableRandom();
    long[] memory = new long[1 << 21];
    while (parent.isAlive()) {
      long end = System.nanoTime() + random.nextLong(LONGEST_BURST);
      while (System.nanoTime() < end) {
        Arrays.setAll(memory, i -> memory[i] + i);
      }
      LockSupport.parkNanos(random.nextLong(2 * LONGEST_BURST));
    }
  }
}
