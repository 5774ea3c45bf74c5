package dev.abreast.internal.maven;

import dev.abreast.internal.git.Repository;
import dev.abreast.internal.model.Problem;
import dev.abreast.internal.model.Result;
import dev.abreast.internal.settings.Source;
import dev.abreast.internal.shard.Merge;
import java.io.IOException;
import java.util.function.Consumer;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/**
 * Joins the results of jobs that each ran with {@code perf.shard} into one verdict, one report and
 * one record. A missing, doubled, unfinished or foreign shard always fails the build.
 */
@Mojo(name = "merge", aggregator = true, threadSafe = true)
public final class MergeMojo extends MeasuringMojo {
  /** The folder that holds the shards' files, at any depth: {@code <dir>target/shards</dir>}. */
  @Parameter(property = "perf.dir")
  @Nullable String dir;

  private boolean checks = true;

  @Override
  void own(Texts texts) {
    texts.with("dir", dir);
  }

  @Override
  boolean keepsShards() {
    return true;
  }

  @Override
  String goalToRepeat() {
    return checks ? "check" : "run";
  }

  @Override
  Result measure(Source source, Console console, Consumer<Result> soFar) throws IOException {
    String folder = source.text("dir");
    if (folder == null) {
      throw new Problem(
          "perf.dir is not set. Give the folder that holds the shards' files: -Dperf.dir=target/shards.");
    }
    Merge merge =
        new Merge(directory().resolve(folder), Repository.find(directory()).orElse(null), console);
    checks = merge.isCheck();
    return merge.carryOut();
  }
}
