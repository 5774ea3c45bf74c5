package dev.abreast.internal.jmh;

import dev.abreast.internal.process.Child;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Keeps G1 from growing its heap in mid-measurement. By default it doubles a small heap once pauses
 * take 1% of the time. Touching the new memory can cost more than the benchmark, on a virtual
 * machine above all, and it strikes the two forks of a pair at different moments.
 */
final class HeapGrowth {
  private static final Pattern OWN_CHOICE =
      Pattern.compile("-XX:(\\+Use(?!G1GC)\\w+GC|GCTimeRatio=)");

  private HeapGrowth() {}

  /** Nothing where either side's flags choose another collector, or this very setting. */
  static List<String> flags(String jvmName, List<String> others) {
    boolean chosen =
        Stream.concat(others.stream(), Child.inheritedJvmOptions())
            .anyMatch(OWN_CHOICE.asPredicate());
    return chosen || !Catalog.isHotSpot(jvmName) ? List.of() : List.of("-XX:GCTimeRatio=1");
  }
}
