package dev.abreast.it;

import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.StreamSupport;

/** {@code result.json}, read as another tool would read it. */
record ResultFile(JsonNode json) {
  static ResultFile read(Path file) throws IOException {
    return new ResultFile(new ObjectMapper().readTree(file.toFile()));
  }

  String text(String pointer) {
    return json.requiredAt(pointer).asText();
  }

  String outcome() {
    return text("/outcome");
  }

  List<JsonNode> timeRows() {
    return StreamSupport.stream(json.required("rows").spliterator(), false)
        .filter(row -> row.required("metric").asText().equals("time"))
        .toList();
  }

  JsonNode time(String benchmark) {
    return timeRows().stream()
        .filter(row -> row.required("benchmark").asText().equals(benchmark))
        .findAny()
        .orElseThrow(() -> new AssertionError("No row for " + benchmark + " in " + json));
  }

  /** The verdicts on time, where each benchmark has one case. */
  Map<String, String> verdicts() {
    return timeRows().stream()
        .collect(
            toMap(
                row -> row.required("benchmark").asText(),
                row -> row.required("verdict").asText()));
  }
}
