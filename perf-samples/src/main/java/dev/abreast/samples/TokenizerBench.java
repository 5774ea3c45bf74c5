package dev.abreast.samples;

import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/**
 * A plain JMH benchmark, with nothing of Abreast's in it. {@code demo.sh} gates changes to {@link
 * Tokenizer} on it.
 *
 * <pre>mvn perf:run -pl perf-samples -Dperf.include=TokenizerBench</pre>
 *
 * <p>Expect time, CPU time and allocation for each method. Every token is a new string, so the text
 * with more tokens allocates more.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
public class TokenizerBench {
  // Not final, or the JIT could work out part of the answer in advance.
  private String query =
      "select name, total from orders where total > 100 and city = 'New York' order by total";
  private String strings = "'a short note' 'a rather longer note, with a comma' 'the end'";

  @Benchmark
  public List<String> query() {
    return Tokenizer.tokenize(query);
  }

  @Benchmark
  public List<String> strings() {
    return Tokenizer.tokenize(strings);
  }
}
