package dev.abreast.internal.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.abreast.internal.model.History;
import dev.abreast.internal.model.Result;
import dev.abreast.internal.model.ShardTag;
import dev.abreast.internal.report.Account;
import dev.abreast.internal.report.JmhJson;
import dev.abreast.internal.report.JunitXml;
import dev.abreast.internal.report.ResultJson;
import dev.abreast.internal.report.ResultsCsv;
import dev.abreast.internal.report.SummaryMd;
import dev.abreast.internal.report.html.Page;
import dev.abreast.internal.store.SavedRun;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.FileUtils;

/** The directory that holds the last run's results. No file in it is ever of an earlier run. */
public record Output(Path directory) {
  private static final String PAGE = "index.html";
  private static final String SUMMARY = "summary.md";
  private static final String JUNIT = "junit.xml";
  private static final String CSV = "results.csv";
  private static final String CANDIDATE_JMH = "jmh-result.json";
  private static final String BASELINE_JMH = "baseline/jmh-result.json";

  public Path resultJson() {
    return directory.resolve("result.json");
  }

  public Path page() {
    return directory.resolve(PAGE);
  }

  public Path summary() {
    return directory.resolve(SUMMARY);
  }

  /** Where a profiled run keeps its collapsed stacks. */
  public Path stacks() {
    return directory.resolve("explain");
  }

  /** The last run's result, unless it was killed or stopped before it had one. */
  public Optional<Result> last() throws IOException {
    return saved().map(SavedRun::result);
  }

  /** The same, with what was said about it. */
  public Optional<Account> lastAccount() throws IOException {
    SavedRun run = saved().orElse(null);
    return run == null
        ? Optional.empty()
        : Optional.of(new ResultJson(resultJson()).accountOf(run.result(), run.warnings()));
  }

  /** Removes all that the last run wrote, but for the files that shards hand to a merge. */
  public void clear() throws IOException {
    Files.deleteIfExists(resultJson());
    removeEnding();
    FileUtils.deleteDirectory(stacks().toFile());
  }

  public void clearShards() throws IOException {
    if (Files.isDirectory(directory)) {
      try (DirectoryStream<Path> files = Files.newDirectoryStream(directory, ShardTag.FILES)) {
        for (Path file : files) {
          Files.delete(file);
        }
      }
    }
  }

  /** Keeps a run that is under way, in case it is killed. */
  public void writeSoFar(Result result, List<String> warnings) {
    try {
      // A run that this one waited for has written its own since this one began.
      removeEnding();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    new ResultJson(resultJson()).write(result, warnings);
  }

  /** Writes a run that has ended for programs and for later goals. */
  public void writeResult(Account account) throws IOException {
    removeEnding();
    new ResultJson(resultJson()).write(account);
    Result result = account.result();
    if (!result.equals(Result.NOTHING)) {
      SavedRun run = new SavedRun(result, account.warnings());
      run.write(directory.resolve(SavedRun.FILE));
      ShardTag shard = result.shard();
      if (shard != null) {
        run.write(directory.resolve(shard.fileName()));
      }
    }
  }

  /** Writes it for people and for other tools. */
  public void writeReports(Account account, History history) throws IOException {
    Result result = account.result();
    write(SUMMARY, SummaryMd.of(account));
    write(JUNIT, JunitXml.of(account));
    write(CSV, ResultsCsv.of(result.rows()));
    write(PAGE, Page.of(account, history));
    // A dashboard would take a part of a run for the whole.
    if (!account.stopped()) {
      write(CANDIDATE_JMH, JmhJson.ofCandidate(result));
      if (result.baseline() != null
          || result.rows().stream().anyMatch(row -> row.baseline() != null)) {
        write(BASELINE_JMH, JmhJson.ofBaseline(result));
      }
    }
  }

  private Optional<SavedRun> saved() throws IOException {
    Path file = directory.resolve(SavedRun.FILE);
    return Files.exists(file) ? Optional.of(SavedRun.read(file)) : Optional.empty();
  }

  /** Removes what only a run that has ended writes. */
  private void removeEnding() throws IOException {
    for (String name :
        List.of(SavedRun.FILE, PAGE, SUMMARY, JUNIT, CSV, CANDIDATE_JMH, BASELINE_JMH)) {
      Files.deleteIfExists(directory.resolve(name));
    }
  }

  private void write(String name, String text) throws IOException {
    Path file = directory.resolve(name);
    Path draft = Files.createDirectories(file.getParent()).resolve(file.getFileName() + ".part");
    Files.write(draft, text.getBytes(UTF_8));
    Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
  }
}
