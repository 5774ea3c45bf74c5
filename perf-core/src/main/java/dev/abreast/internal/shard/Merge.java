package dev.abreast.internal.shard;

import dev.abreast.internal.git.Repository;
import dev.abreast.internal.model.Baseline;
import dev.abreast.internal.model.Evidence;
import dev.abreast.internal.model.Listener;
import dev.abreast.internal.model.Problem;
import dev.abreast.internal.model.Result;
import dev.abreast.internal.model.Words;
import dev.abreast.internal.store.Records;
import dev.abreast.internal.verdict.Verdicts;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The shards of one run, which are judged again as a whole. */
public final class Merge {
  private final List<ShardFile> files;
  private final @Nullable Repository repository;
  private final Listener listener;

  /**
   * Reads the shards under a folder, and refuses them unless they are one whole run.
   *
   * @param repository the clone that is to hold the record, at the commit that the shards measured
   */
  public Merge(Path folder, @Nullable Repository repository, Listener listener) throws IOException {
    this.files = ShardFile.under(folder);
    this.repository = repository;
    this.listener = listener;
    RollCall.take(files, repository == null ? null : repository.commit("HEAD").orElse(null));
  }

  /** Whether the shards were checks, and not runs that compare nothing. */
  public boolean isCheck() {
    return files.get(0).kind() != Records.Kind.RUN;
  }

  /** Judges the whole, and records it where there is a repository. */
  public Result carryOut() {
    Result first = files.get(0).result();
    Baseline baseline = first.baseline();
    if (baseline != null) {
      listener.fact("Baseline", baseline.commit().label() + " (" + baseline.reason() + ")");
    }
    List<Evidence> evidence = evidence();
    listener.fact("Shards", files.size() + ", with " + Words.count(evidence.size(), "case"));
    passOnWarnings();
    Verdicts verdicts = Verdicts.of(evidence, baseline != null, true);
    Result merged =
        new Result(
            verdicts.outcome(),
            true,
            baseline,
            first.candidate(),
            verdicts.rows(),
            evidence,
            environment());
    if (repository != null) {
      store(merged, new Records(repository, files.get(0).tag().project(), listener));
    }
    return merged;
  }

  /** In the order that one run would have had. */
  private List<Evidence> evidence() {
    List<Map.Entry<Integer, Evidence>> placed = new ArrayList<>();
    for (ShardFile file : files) {
      Iterator<Integer> places = file.tag().places().iterator();
      file.result().evidence().forEach(each -> placed.add(Map.entry(places.next(), each)));
    }
    return placed.stream().sorted(Map.Entry.comparingByKey()).map(Map.Entry::getValue).toList();
  }

  /** Where the machines differ, every value is given, so that no one machine is taken for all. */
  private Map<String, String> environment() {
    Map<String, Set<String>> values = new LinkedHashMap<>();
    for (ShardFile file : files) {
      file.result()
          .environment()
          .forEach(
              (name, value) -> values.computeIfAbsent(name, key -> new TreeSet<>()).add(value));
    }
    Set<String> jvms = values.getOrDefault("jvm", Set.of());
    if (jvms.size() > 1) {
      listener.warning(
          "The shards ran on different JVMs: "
              + Words.some(jvms)
              + ". Each case's verdict holds for its own. Give every job the same JDK.");
    }
    Map<String, String> environment = new LinkedHashMap<>();
    values.forEach((name, all) -> environment.put(name, String.join("; ", all)));
    environment.put("shards", String.valueOf(files.size()));
    return environment;
  }

  private void passOnWarnings() {
    Map<String, Set<String>> shards = new LinkedHashMap<>();
    for (ShardFile file : files) {
      file.warnings()
          .forEach(
              text ->
                  shards
                      .computeIfAbsent(text, key -> new LinkedHashSet<>())
                      .add(file.tag().label()));
    }
    shards.forEach(
        (text, labels) ->
            listener.warning(
                labels.size() == files.size()
                    ? text
                    : "In shard " + Words.some(labels) + ": " + text));
  }

  private void store(Result merged, Records records) {
    try {
      records.add(merged, files.get(0).kind());
    } catch (Problem e) {
      listener.warning(
          "The run was not recorded, so the next commit's baseline will not know of it. "
              + e.getMessage());
    }
  }
}
