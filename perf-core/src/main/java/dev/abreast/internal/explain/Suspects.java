package dev.abreast.internal.explain;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.abreast.internal.model.Baseline;
import dev.abreast.internal.model.Candidate;
import dev.abreast.internal.model.Case;
import dev.abreast.internal.model.Commit;
import dev.abreast.internal.model.Problem;
import dev.abreast.internal.model.Result;
import dev.abreast.internal.model.Row;
import dev.abreast.internal.model.Verdict;
import dev.abreast.internal.process.WholeFile;
import dev.abreast.internal.settings.Names;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * The cases that the last comparison found slower, and how it compared them. They are kept in a
 * file of their own, which outlives the results that other goals replace.
 *
 * @param tree what was compared with the baseline
 * @param why completes "the cases that"
 * @param command the words of the comparison's command
 */
public record Suspects(
    List<Case> cases, Commit baseline, Candidate tree, String why, List<String> command) {
  /** The key, in its environment, by which a profiled run is known. */
  public static final String PROFILER = "profiler";

  private static final String FILE = "suspects.json";
  private static final String SETTING = "-D" + Names.PREFIX;

  /** The settings that decide what the two sides are, and how a fork runs. */
  private static final List<String> CARRIED =
      List.of(
          "jvm",
          "jvmArgs",
          "baselineJvm",
          "baselineJvmArgs",
          "buildPhase",
          "buildArgs",
          "baselineBuildArgs",
          "warmup",
          "forkTime",
          "timeout");

  private static final ObjectMapper JSON =
      new ObjectMapper().enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES);

  /** Replaces the suspects with those of a result, if it judged a tree against a baseline. */
  public static void remember(Result result, Supplier<List<String>> command, Path directory)
      throws IOException {
    Baseline baseline = result.baseline();
    Candidate tree = result.candidate();
    if (baseline == null || tree == null || result.environment().containsKey(PROFILER)) {
      return;
    }
    List<Case> regressed = among(result, row -> row.verdict() == Verdict.REGRESSED);
    List<Case> cases = regressed.isEmpty() ? among(result, Row::suspicious) : regressed;
    String why =
        regressed.isEmpty() ? "were last undecided and above the tolerance" : "last regressed";
    Path file = directory.resolve(FILE);
    if (cases.isEmpty()) {
      Files.deleteIfExists(file);
    } else {
      WholeFile.write(
          file,
          JSON.writeValueAsBytes(new Suspects(cases, baseline.commit(), tree, why, command.get())));
    }
  }

  public static Optional<Suspects> recall(Path directory) throws IOException {
    Path file = directory.resolve(FILE);
    try {
      return Files.exists(file)
          ? Optional.ofNullable(JSON.readValue(Files.readAllBytes(file), Suspects.class))
          : Optional.empty();
    } catch (JacksonException e) {
      throw new Problem(file + " is damaged. The next check writes it anew.");
    }
  }

  /** The comparison's settings that a command does not give for itself, by their short names. */
  public Map<String, String> settingsBeyond(List<String> now) {
    Map<String, String> settings = new TreeMap<>();
    for (String name : CARRIED) {
      String start = SETTING + name + "=";
      if (now.stream().noneMatch(word -> word.startsWith(start))) {
        command.stream()
            .filter(word -> word.startsWith(start))
            .forEach(word -> settings.put(name, word.substring(start.length())));
      }
    }
    return settings;
  }

  /**
   * The comparison's profiles and other properties that a command lacks. Only Maven can apply them.
   */
  public List<String> choicesBeyond(List<String> now) {
    return command.stream()
        .filter(
            word -> word.matches("(?s)-[DP].*") && !word.startsWith(SETTING) && !now.contains(word))
        .toList();
  }

  private static List<Case> among(Result result, Predicate<Row> wanted) {
    return result.rows().stream()
        .filter(wanted)
        .map(Row::id)
        .map(id -> new Case(id.module(), id.group(), id.params(), id.threads(), id.mode()))
        .distinct()
        .toList();
  }
}
