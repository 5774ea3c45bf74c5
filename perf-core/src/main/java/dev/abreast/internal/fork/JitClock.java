package dev.abreast.internal.fork;

import java.io.File;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * How long the JIT has worked. The JVM's own count is elapsed time, which a busy machine stretches
 * until the harness's few compilations look like warm-up. So on Linux this adds up the CPU time of
 * the compiler's threads, which come and go.
 */
final class JitClock {
  private static final Pattern COMPILER = Pattern.compile("C[12] CompilerThre|JVMCI");

  private final File tasks;
  private final Set<String> met = new HashSet<>();
  private final Map<File, Double> nanos = new HashMap<>();

  /** Takes the folder that lists the process's threads. */
  JitClock(File tasks) {
    this.tasks = tasks;
  }

  double millis() {
    String[] threads = ThreadClocks.ON ? tasks.list() : null;
    if (threads != null) {
      for (String thread : threads) {
        if (met.add(thread) && Proc.isNamed(new File(tasks, thread), COMPILER)) {
          nanos.put(Proc.clockOf(new File(tasks, thread)), 0.0);
        }
      }
    }
    double sum = 0;
    for (Map.Entry<File, Double> thread : nanos.entrySet()) {
      double now = Proc.cpu(thread.getKey());
      // A thread that has ended keeps its last reading.
      if (now > thread.getValue()) {
        thread.setValue(now);
      }
      sum += thread.getValue();
    }
    return sum > 0 ? sum / 1e6 : ThreadClocks.compilerMillis();
  }
}
