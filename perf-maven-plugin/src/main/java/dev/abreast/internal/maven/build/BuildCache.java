package dev.abreast.internal.maven.build;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.abreast.internal.classes.Fingerprint;
import dev.abreast.internal.git.Repository;
import dev.abreast.internal.maven.nested.Mail;
import dev.abreast.internal.maven.nested.Reactor;
import dev.abreast.internal.model.Commit;
import dev.abreast.internal.model.Listener;
import dev.abreast.internal.process.FileGuard;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/**
 * Built commits, one directory each. An entry counts only once its report exists, which is written
 * last, so an interrupted build is simply made again. An entry is locked for as long as a run uses
 * it.
 */
final class BuildCache implements Closeable {
  private static final String REPORT = "reactor";
  private static final Pattern ENTRY = Pattern.compile("[0-9a-f]{7}-[0-9a-f]{12}");

  private final Path directory;
  private final long limit;
  private final Listener listener;
  private final Map<Path, FileGuard> held = new HashMap<>();

  /** One build's place. */
  record Entry(Path directory) {
    Path checkout() {
      return directory.resolve("tree");
    }

    Path report() {
      return directory.resolve(REPORT);
    }
  }

  BuildCache(Path directory, long limit, Listener listener) {
    this.directory = directory;
    this.limit = limit;
    this.listener = listener;
  }

  /** Locks the entry for a commit built in a certain way. */
  Entry open(Commit commit, List<String> how) throws IOException {
    String key =
        Fingerprint.digest((commit.id() + directory + how).getBytes(UTF_8)).substring(0, 12);
    Path entry =
        Repository.real(Files.createDirectories(directory)).resolve(commit.shortId() + "-" + key);
    // Both sides may be the same commit, and a run must not wait for its own lock.
    if (!held.containsKey(entry)) {
      held.put(
          entry,
          FileGuard.take(
              lockOf(entry),
              () -> listener.fact("Waiting", "for another check that uses the same baseline")));
    }
    return new Entry(entry);
  }

  /** The entry's build if it is whole; otherwise the entry is emptied. */
  Optional<Reactor> reuse(Entry entry) throws IOException {
    Optional<Reactor> reactor = read(entry.report());
    if (reactor.isPresent()) {
      Files.setLastModifiedTime(entry.report(), FileTime.from(Instant.now()));
    } else {
      FileUtils.deleteDirectory(entry.directory().toFile());
      Files.createDirectories(entry.directory());
    }
    return reactor;
  }

  /** Removes the entries used longest ago until the rest fit. Those in use stay. */
  void evict() throws IOException {
    List<Path> entries;
    try (Stream<Path> all = Files.list(Repository.real(directory))) {
      entries =
          all.filter(path -> ENTRY.matcher(path.getFileName().toString()).matches())
              .sorted(
                  Comparator.comparingLong(
                          (Path entry) -> entry.resolve(REPORT).toFile().lastModified())
                      .reversed())
              .toList();
    }
    long size = 0;
    for (Path entry : entries) {
      Optional<FileGuard> free = FileGuard.tryTake(lockOf(entry));
      try {
        // Another run may be writing to an entry that is not ours and not free.
        size += Files.exists(entry.resolve(REPORT)) ? FileUtils.sizeOfDirectory(entry.toFile()) : 0;
        if (free.isPresent() && (size > limit || !Files.exists(entry.resolve(REPORT)))) {
          Files.deleteIfExists(entry.resolve(REPORT));
          FileUtils.deleteDirectory(entry.toFile());
        }
      } finally {
        if (free.isPresent()) {
          free.get().close();
        }
      }
    }
  }

  @Override
  public void close() throws IOException {
    for (FileGuard guard : held.values()) {
      guard.close();
    }
  }

  private static Optional<Reactor> read(Path report) {
    try {
      // The local repository may have been cleaned since.
      return Optional.of(Mail.read(report, Reactor.class))
          .filter(
              reactor ->
                  reactor.modules().stream()
                      .allMatch(
                          module ->
                              module.outputs().stream()
                                      .anyMatch(output -> Files.exists(Path.of(output)))
                                  && module.classPath().stream()
                                      .filter(entry -> entry.endsWith(".jar"))
                                      .allMatch(jar -> Files.exists(Path.of(jar)))));
    } catch (IOException absentOrDamaged) {
      return Optional.empty();
    }
  }

  private static Path lockOf(Path entry) {
    return entry.resolveSibling(entry.getFileName() + ".lock");
  }
}
