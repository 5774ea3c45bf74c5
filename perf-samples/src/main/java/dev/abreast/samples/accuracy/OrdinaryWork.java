package dev.abreast.samples.accuracy;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** Five kinds of everyday code, of some microseconds each, that warm up quickly. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
public class OrdinaryWork {
  private static final int SORTS = 20;
  private static final int HOPS = 1_000;
  private static final Pattern SETTING = Pattern.compile("([a-z]+)=(\\d+)");

  private final List<Integer> numbers = new SplittableRandom(1).ints(500).boxed().toList();
  private final int[] unsorted = new SplittableRandom(2).ints(40).toArray();
  private final int[] sorted = new int[unsorted.length];
  private final String settings = "width=640; height=480; depth=24; ".repeat(8);
  private final int[] next = randomCycle(1 << 15);
  private int position;

  @Benchmark
  public Map<Integer, Integer> hashMap() {
    Map<Integer, Integer> map = new HashMap<>();
    for (Integer number : numbers) {
      map.put(number, number);
    }
    return map;
  }

  /** Equal sorts, so that the cost is in proportion to their number. */
  @Benchmark
  public int[] sort() {
    for (int i = 0; i < SORTS; i++) {
      System.arraycopy(unsorted, 0, sorted, 0, unsorted.length);
      Arrays.sort(sorted);
    }
    return sorted;
  }

  @Benchmark
  public int regex() {
    int digits = 0;
    Matcher setting = SETTING.matcher(settings);
    while (setting.find()) {
      digits += setting.end(2) - setting.start(2);
    }
    return digits;
  }

  @Benchmark
  public long stream() {
    return numbers.stream().filter(n -> n % 3 != 0).mapToLong(n -> (long) n * n % 1_009).sum();
  }

  @Benchmark
  public int pointerChase() {
    int at = position;
    for (int i = 0; i < HOPS; i++) {
      at = next[at];
    }
    position = at;
    return at;
  }

  /** Sattolo's shuffle, which leaves one cycle through all the slots. */
  private static int[] randomCycle(int size) {
    int[] slots = IntStream.range(0, size).toArray();
    SplittableRandom random = new SplittableRandom(3);
    for (int i = size - 1; i > 0; i--) {
      int other = random.nextInt(i);
      int moved = slots[i];
      slots[i] = slots[other];
      slots[other] = moved;
    }
    return slots;
  }
}
