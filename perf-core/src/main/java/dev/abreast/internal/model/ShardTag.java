package dev.abreast.internal.model;

import java.util.List;
import java.util.Map;

/**
 * What tells a shard's result from that of any other run, so that a merge can tell whether shards
 * belong together.
 *
 * @param index counted from 1
 * @param project the project's directory within the repository
 * @param changes a digest of how the working tree differs from its commit
 * @param kind the name of the kind of record that the merged run is to be
 * @param suite a digest of the whole suite's cases and of the shard that each belongs to
 * @param settings by name, those that every shard must have alike
 * @param places for each of the result's cases, its place in the whole suite's order
 */
public record ShardTag(
    int index,
    int count,
    String project,
    String changes,
    String kind,
    String suite,
    Map<String, String> settings,
    List<Integer> places) {
  /** The names that {@link #fileName} gives. */
  public static final String FILES = "shard-*-of-*.json";

  /** As it is typed: {@code 2/8}. */
  public String label() {
    return index + "/" + count;
  }

  /** Each shard has a name of its own, so that CI jobs can hand theirs over into one folder. */
  public String fileName() {
    return "shard-" + index + "-of-" + count + ".json";
  }
}
