package dev.abreast.internal.maven;

import dev.abreast.internal.model.Problem;
import dev.abreast.internal.results.FileImport;
import dev.abreast.internal.results.ResultFile;
import dev.abreast.internal.settings.Source;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** Stores a result file of JMH as a record of one commit. Builds and measures nothing. */
@Mojo(name = "import", aggregator = true, requiresProject = false, threadSafe = true)
public final class ImportMojo extends PerfMojo {
  /** A file in JMH's JSON, CSV, SCSV or text format, or the log of a run. */
  @Parameter(property = "perf.file")
  @Nullable String file;

  /** The revision that the file's run measured. Default: HEAD. */
  @Parameter(property = "perf.commit")
  @Nullable String commit;

  @Override
  void own(Texts texts) {
    texts.with("file", file).with("commit", commit);
  }

  @Override
  void perform(Source source, Console console) throws IOException {
    String name = source.text("file");
    if (name == null) {
      throw new Problem(
          "perf.file is not set. Give a result file of JMH: -Dperf.file=jmh-result.json.");
    }
    FileImport into = new FileImport(directory(), settings(source).selection(), console);
    ResultFile results = ResultFile.read(Path.of("").toAbsolutePath(), name, console);
    console.lines(List.of(into.store(results, source.text("commit"))));
  }
}
