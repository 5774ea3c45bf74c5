package dev.abreast.internal.report;

import static java.util.stream.Collectors.joining;

import dev.abreast.internal.model.Baseline;
import dev.abreast.internal.model.Case;
import dev.abreast.internal.model.Result;
import dev.abreast.internal.model.Row;
import dev.abreast.internal.model.Shell;
import dev.abreast.internal.settings.Values;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The command that measures some rows again, against the same baseline. */
final class Recheck {
  private static final String PARAMS = "-Dperf.params=";

  /** A shard of the rows at fault would leave some of them out. */
  private static final List<String> SHARDING = List.of("-Dperf.shard=", "-Dperf.dir=");

  private Recheck() {}

  static String command(Result result, List<Row> rows, List<String> typed) {
    List<Case> wanted = rows.stream().map(Row::id).toList();
    Set<String> names =
        wanted.stream().map(Case::group).collect(Collectors.toCollection(TreeSet::new));
    List<Case> siblings =
        result.rows().stream().map(Row::id).filter(id -> names.contains(id.group())).toList();
    Map<String, String> narrowing = new LinkedHashMap<>();
    Baseline baseline = result.baseline();
    if (baseline != null && typed.stream().noneMatch(word -> word.startsWith("-Dperf.from="))) {
      narrowing.put("baseline", baseline.commit().id().substring(0, 12));
    }
    narrowing.put(
        "include",
        names.stream().map(name -> name.replace("$", "[$]") + "$").collect(joining("|")));
    String params = params(wanted, siblings, typed);
    if (!params.isEmpty()) {
      narrowing.put("params", params);
    }
    Map<String, Function<Case, @Nullable String>> axes =
        new TreeMap<>(
            Map.of(
                "threads",
                id -> id.threads() == 0 ? null : "" + id.threads(),
                "mode",
                id -> id.mode().label()));
    axes.forEach(
        (name, axis) -> {
          if (siblings.stream().map(axis).distinct().count() > 1) {
            common(wanted, axis).ifPresent(values -> narrowing.put(name, values));
          }
        });
    Stream<String> kept =
        typed.stream()
            .filter(word -> SHARDING.stream().noneMatch(word::startsWith))
            .filter(
                word ->
                    narrowing.keySet().stream()
                        .noneMatch(name -> word.startsWith("-Dperf." + name + "=")));
    Stream<String> added =
        narrowing.entrySet().stream()
            .map(entry -> "-Dperf." + entry.getKey() + "=" + entry.getValue());
    return Stream.concat(kept, added).map(Shell::quote).collect(joining(" "));
  }

  /** A parameter that cannot be narrowed keeps the values typed, or the rows would not recur. */
  private static String params(List<Case> wanted, List<Case> siblings, List<String> typed) {
    Map<String, String> params = new TreeMap<>();
    typed.stream()
        .filter(word -> word.startsWith(PARAMS))
        .forEach(
            word ->
                Values.params("perf.params", word.substring(PARAMS.length()))
                    .forEach((name, values) -> params.put(name, String.join(",", values))));
    siblings.stream()
        .flatMap(id -> id.params().keySet().stream())
        .distinct()
        .forEach(
            name ->
                common(wanted, id -> id.params().get(name))
                    .ifPresent(values -> params.put(name, values)));
    return params.entrySet().stream()
        .map(param -> param.getKey() + "=" + param.getValue())
        .collect(joining(";"));
  }

  /**
   * The values on one axis, if every benchmark that has it wants the same ones and a list can hold
   * them.
   */
  private static Optional<String> common(List<Case> cases, Function<Case, @Nullable String> axis) {
    Map<String, Set<String>> byBenchmark = new HashMap<>();
    for (Case id : cases) {
      String value = axis.apply(id);
      if (value != null) {
        byBenchmark.computeIfAbsent(id.group(), name -> new TreeSet<>()).add(value);
      }
    }
    Set<Set<String>> distinct = new HashSet<>(byBenchmark.values());
    return distinct.size() != 1
        ? Optional.empty()
        : distinct.stream()
            .filter(
                values ->
                    values.stream()
                        .allMatch(
                            value -> value.matches("[^,;\\p{Cc}]*") && value.equals(value.strip())))
            .map(values -> String.join(",", values))
            .findAny();
  }
}
