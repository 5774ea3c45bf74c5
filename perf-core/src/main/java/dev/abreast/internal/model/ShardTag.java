package dev.abreast.internal.model;

import java.util.List;
import java.util.Map;

/**
 * What tells a shard's result from that of any other run, so that a merge can tell whether shards
 * belong together.
 *
 * @param index counted from 1
 * @param project the project's directory within the repository
 * @param check whether it comes from a check, and not from a run that compares nothing
 * @param whole whether all the shards together are a check of the suite as the project gives it
 * @param suite a digest of the whole suite's cases and of the shard that each belongs to
 * @param settings by name, those that every shard must have alike
 * @param places for each of the result's cases, its place in the whole suite's order
 */
public record ShardTag(
    int index,
    int count,
    String project,
    boolean check,
    boolean whole,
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
