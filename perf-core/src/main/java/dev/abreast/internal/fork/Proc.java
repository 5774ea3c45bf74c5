package dev.abreast.internal.fork;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What Linux's {@code /proc} tells about this process and the JVM does not. Elsewhere, nothing. */
final class Proc {
  static final File TASKS = new File("/proc/self/task");

  private static final Pattern COLLECTOR =
      Pattern.compile("G1 (Conc|Refine|Main)|[ZX](Worker|Driver)|Shenandoah");

  private Proc() {}

  /** The process's user and system time, in ticks. */
  record Ticks(double user, double system) {
    static final Ticks UNKNOWN = new Ticks(Double.NaN, Double.NaN);
  }

  static Ticks ticks() {
    String stat = read(new File("/proc/self/stat"));
    String[] fields = stat.substring(stat.lastIndexOf(')') + 1).strip().split(" ", -1);
    return fields.length < 13
        ? Ticks.UNKNOWN
        : new Ticks(Double.parseDouble(fields[11]), Double.parseDouble(fields[12]));
  }

  /** The files that give the CPU time of the threads that collect while the program runs. */
  static List<File> concurrentCollectors() {
    File[] tasks = TASKS.listFiles();
    return tasks == null
        ? List.of()
        : Stream.of(tasks).filter(task -> isNamed(task, COLLECTOR)).map(Proc::clockOf).toList();
  }

  static boolean isNamed(File task, Pattern start) {
    return start.matcher(read(new File(task, "comm"))).lookingAt();
  }

  static File clockOf(File task) {
    return new File(task, "schedstat");
  }

  /** The CPU time on a thread's clock, in nanoseconds. */
  static double cpu(File schedstat) {
    String text = read(schedstat);
    int end = text.indexOf(' ');
    return end < 0 ? Double.NaN : (double) Long.parseLong(text, 0, end, 10);
  }

  private static String read(File file) {
    try (InputStream in = new FileInputStream(file)) {
      byte[] bytes = new byte[512];
      return new String(bytes, 0, Math.max(0, in.read(bytes)), UTF_8);
    } catch (IOException absent) {
      return "";
    }
  }
}
