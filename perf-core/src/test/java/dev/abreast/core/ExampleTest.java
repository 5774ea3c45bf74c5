package dev.abreast.core;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.abreast.testing.Sources;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The library at work: one benchmark on two versions of the code that it calls. */
class ExampleTest {
  @TempDir Path temp;

  @Test
  void slowerVersionFailsTheComparison() {
    List<Path> baseline = List.of(version("old", 1));
    List<Path> candidate = List.of(version("new", 20));

    Report report =
        Abreast.withDefaults()
            .with("include", "ParserBench")
            .with("tolerance", "10%")
            // These three keep the example quick. Leave them out for real work.
            .with("warmup", "30ms")
            .with("forkTime", "30ms")
            .with("budget", "0")
            .compare(baseline, candidate);

    // A test that guards your code ends with assertTrue(report.passed(), report::toString).
    assertEquals("failed", report.outcome(), report::toString);
    ReportRow time = report.rows().get(0);
    assertEquals("com.example.ParserBench.parse", time.benchmark());
    assertEquals("regressed", time.verdict());
    assertTrue(time.change() > 1, report::toString);
  }

  /** Stands for a jar or a folder of classes that your build has made. */
  private Path version(String name, int millis) {
    String parser =
        """
        package com.example;
        class Parser {
          static void parse() throws InterruptedException { Thread.sleep(MILLIS); }
        }
        """
            .replace("MILLIS", "" + millis);
    String benchmark =
        """
        package com.example;
        public class ParserBench {
          @org.openjdk.jmh.annotations.Benchmark
          public void parse() throws InterruptedException { Parser.parse(); }
        }
        """;
    return Sources.compile(
        Map.of("com.example.Parser", parser, "com.example.ParserBench", benchmark),
        temp.resolve(name));
  }
}
