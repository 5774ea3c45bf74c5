package dev.abreast.internal.store;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.abreast.internal.model.Baseline;
import dev.abreast.internal.model.Case;
import dev.abreast.internal.model.Commit;
import dev.abreast.internal.model.Evidence;
import dev.abreast.internal.model.Metric;
import dev.abreast.internal.model.Outcome;
import dev.abreast.internal.model.Result;
import dev.abreast.internal.model.Row;
import dev.abreast.internal.model.Totals;
import dev.abreast.internal.model.Units;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** A record's JSON. It holds each fork's totals, so that statistics can be derived again. */
final class RecordFormat {
  static final int VERSION = 1;

  private static final ObjectMapper JSON =
      new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
  private static final MathContext DIGITS = new MathContext(6);

  private RecordFormat() {}

  /** A line that cannot be used. The message says why. */
  static final class Unreadable extends Exception {
    Unreadable(String why) {
      super(why);
    }
  }

  /** Takes the project's directory within the repository, and the commit's tree. */
  static String write(
      Result result, Records.Kind kind, String project, Commit commit, String tree, Instant time) {
    ObjectNode line =
        JSON.createObjectNode()
            .put("format", VERSION)
            .put("time", time.toString())
            .put("commit", commit.id())
            .put("tree", tree)
            .put("project", project)
            .put("kind", kind == Records.Kind.RUN ? "run" : "check")
            .put("whole", kind == Records.Kind.WHOLE_CHECK)
            .put("outcome", result.outcome().label())
            .put("suspicious", result.rows().stream().anyMatch(Row::suspicious));
    Baseline baseline = result.baseline();
    if (baseline == null) {
      line.putNull("baseline");
    } else {
      line.putObject("baseline")
          .put("commit", baseline.commit().id())
          .put("reason", baseline.reason())
          .put("automatic", baseline.automatic());
    }
    line.set("environment", JSON.valueToTree(result.environment()));
    ArrayNode cases = line.putArray("cases");
    result.evidence().forEach(evidence -> write(evidence, cases.addObject()));
    return line.toString();
  }

  /** Reads a line if it is of a check of the whole suite against its automatic baseline. */
  static Optional<RecordedCheck> readCheck(String line, String commit, String project)
      throws Unreadable {
    try {
      JsonNode json = JSON.readTree(line);
      if (json.path("format").asInt() > VERSION) {
        throw new Unreadable("has format " + json.path("format") + ", which needs a newer Abreast");
      }
      if (!isSound(json)) {
        throw new Unreadable("is damaged");
      }
      Instant time = Instant.parse(json.path("time").asText());
      JsonNode baseline = json.path("baseline");
      boolean counts =
          json.path("kind").asText().equals("check")
              && json.path("whole").asBoolean()
              && json.path("project").asText().equals(project)
              && (baseline.isNull() || baseline.path("automatic").asBoolean());
      return counts
          ? Optional.of(
              new RecordedCheck(
                  commit,
                  baseline.path("commit").textValue(),
                  json.path("outcome").asText().equals(Outcome.FAILED.label()),
                  json.path("suspicious").asBoolean(),
                  time))
          : Optional.empty();
    } catch (IOException | DateTimeParseException e) {
      throw new Unreadable("is damaged");
    }
  }

  /** A field that is missing must not read as a check that passed. */
  private static boolean isSound(JsonNode json) {
    JsonNode baseline = json.path("baseline");
    return json.path("format").isInt()
        && Stream.of(Outcome.values())
            .anyMatch(outcome -> outcome.label().equals(json.path("outcome").asText()))
        && json.path("suspicious").isBoolean()
        && (baseline.isNull() || baseline.path("commit").asText().matches("\\p{XDigit}{40,64}"));
  }

  private static void write(Evidence evidence, ObjectNode json) {
    Case id = evidence.subject().id();
    json.put("module", id.module())
        .put("benchmark", id.benchmark())
        .put("threads", id.threads())
        .put("mode", id.mode().label())
        .put("unit", Units.symbol(evidence.subject().benchmark().unit()))
        .put("status", evidence.status().name().toLowerCase(Locale.ROOT))
        .put("tolerance", evidence.subject().gating().terms(Metric.TIME).tolerance())
        .put("alternate", evidence.alternate())
        .set("params", JSON.valueToTree(id.params()));
    json.set("notes", JSON.valueToTree(evidence.notes()));
    writeForks(evidence.baseline(), json, "baseline");
    writeForks(evidence.candidate(), json, "candidate");
  }

  /** By column, which packs far smaller than an object for each fork. */
  private static void writeForks(List<Totals> forks, ObjectNode json, String side) {
    if (forks.isEmpty()) {
      return;
    }
    ObjectNode columns = json.putObject(side);
    column(forks, Totals::nanos, columns.putArray("nanos"));
    column(forks, Totals::ops, columns.putArray("ops"));
    Map<String, Function<Totals, Map<String, Double>>> groups =
        new TreeMap<>(Map.of("metrics", Totals::metrics, "members", Totals::members));
    groups.forEach(
        (group, values) ->
            forks.stream()
                .flatMap(fork -> values.apply(fork).keySet().stream())
                .distinct()
                .sorted()
                .forEach(
                    name ->
                        column(
                            forks,
                            fork -> values.apply(fork).getOrDefault(name, Double.NaN),
                            columns.withObjectProperty(group).putArray(name))));
  }

  private static void column(List<Totals> forks, ToDoubleFunction<Totals> value, ArrayNode column) {
    for (Totals fork : forks) {
      double figure = value.applyAsDouble(fork);
      if (!Double.isFinite(figure)) {
        column.addNull();
      } else if (figure == Math.rint(figure) || Math.abs(figure) >= 1e5) {
        column.add(Math.round(figure));
      } else {
        column.add(BigDecimal.valueOf(figure).round(DIGITS).doubleValue());
      }
    }
  }
}
