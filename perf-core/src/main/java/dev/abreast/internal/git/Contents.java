package dev.abreast.internal.git;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.stream.Stream;

/**
 * What files of a working tree hold, in words that are the same in every clone where they hold the
 * same.
 */
public record Contents(Repository repository) {
  /** A line for each path, given from the top of the tree. */
  public String of(Stream<String> paths) {
    return paths
        .distinct()
        .sorted()
        .map(path -> quoted(path) + " " + held(path) + "\n")
        .collect(joining());
  }

  /**
   * Git reads the file, since it evens out line endings and takes names that this locale cannot
   * encode.
   */
  private String held(String path) {
    return repository
        .git()
        .feed((quoted(path) + "\n").getBytes(UTF_8), "hash-object", "--stdin-paths")
        .line()
        .orElseGet(() -> otherThanAFile(path));
  }

  private String otherThanAFile(String path) {
    try {
      Path place = repository.top().resolve(path);
      if (Files.isSymbolicLink(place)) {
        return "link to " + Files.readSymbolicLink(place);
      }
      if (Files.exists(place.resolve(".git"))) {
        Repository inner = Repository.open(place);
        return inner.id("HEAD").orElse("no commit")
            + " ("
            + new Contents(inner).of(inner.status().stream().map(Repository.Change::path))
            + ")";
      }
    } catch (InvalidPathException unencodable) {
      // Git found no file of that name either.
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return "deleted";
  }

  private static String quoted(String path) {
    return '"' + path.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + '"';
  }
}
