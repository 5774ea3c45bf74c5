package dev.abreast;

import java.util.Locale;
import java.util.SortedMap;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Named counters and timers. Under Abreast each becomes a row, per operation; any other program can
 * write the totals with {@link #toJson()}.
 *
 * <pre>{@code
 * private static final Counter MISSES = Stats.counter("cache.misses");
 * private static final Timer PARSE = Stats.timer("parse");
 *
 * MISSES.increment();
 * try (Timer.Phase phase = PARSE.start()) { ... }
 * }</pre>
 *
 * <p>All of it is thread-safe. With {@code -Dabreast.stats=off} nothing is counted, and the JIT
 * removes the calls.
 */
public final class Stats {
  static final boolean ON =
      !System.getProperty("abreast.stats", "on").trim().matches("(?i)off|false|no|0");

  private static final Pattern RESERVED =
      Pattern.compile("time([.:].*)?|alloc|cpu(\\.user|\\.sys)?|scaling|p50|p99(\\.9)?");
  private static final ConcurrentMap<String, Counter> COUNTERS = new ConcurrentHashMap<>();
  private static final ConcurrentMap<String, Timer> TIMERS = new ConcurrentHashMap<>();

  private Stats() {}

  /**
   * Returns the counter of this name, made on first use. Keep it in a static field.
   *
   * @throws IllegalArgumentException if the name is blank or is one of Abreast's own metrics
   */
  public static Counter counter(String name) {
    return COUNTERS.computeIfAbsent(name, Stats::newCounter);
  }

  /**
   * Returns the timer of this name, made on first use. Keep it in a static field.
   *
   * @throws IllegalArgumentException if the name is blank
   */
  public static Timer timer(String name) {
    return TIMERS.computeIfAbsent(name, key -> new Timer(notBlank(key)));
  }

  /**
   * Returns the totals so far, sorted by name: each counter, and for each timer {@code
   * time.NAME.count} and the nanoseconds {@code time.NAME.wall}, {@code .user} and {@code .sys}. A
   * value is null where the platform lacks the clock or it is too coarse for what was timed. The
   * map is empty when {@code Stats} is switched off.
   */
  public static SortedMap<String, @Nullable Long> totals() {
    SortedMap<String, @Nullable Long> totals = new TreeMap<>();
    if (ON) {
      COUNTERS.forEach((name, counter) -> totals.put(name, counter.total()));
      TIMERS.values().forEach(timer -> timer.addTotalsTo(totals));
    }
    return totals;
  }

  /** Returns {@link #totals()} as one flat JSON object. */
  public static String toJson() {
    StringJoiner json = new StringJoiner(",\n", "{\n", "\n}").setEmptyValue("{}");
    totals().forEach((name, total) -> json.add("  " + quoted(name) + ": " + total));
    return json.toString();
  }

  private static Counter newCounter(String name) {
    if (RESERVED.matcher(notBlank(name)).matches()) {
      throw new IllegalArgumentException(
          "\"" + name + "\" is one of Abreast's own metrics. Give the counter another name.");
    }
    return new Counter();
  }

  private static String notBlank(String name) {
    if (name.trim().isEmpty()) {
      throw new IllegalArgumentException("A counter or timer needs a name, such as cache.misses.");
    }
    return name;
  }

  // This module has no dependencies, so no JSON library.
  private static String quoted(String text) {
    StringBuilder quoted = new StringBuilder("\"");
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      boolean plain = c >= ' ' && c <= '~' && c != '"' && c != '\\';
      quoted.append(plain ? String.valueOf(c) : String.format(Locale.ROOT, "\\u%04x", (int) c));
    }
    return quoted.append('"').toString();
  }
}
