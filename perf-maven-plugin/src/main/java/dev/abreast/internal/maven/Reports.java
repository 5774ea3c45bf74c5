package dev.abreast.internal.maven;

import dev.abreast.internal.output.Output;
import dev.abreast.internal.report.Account;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** Writes a run's reports with what only the surroundings know: the history, and the CI's page. */
record Reports(Output output, Path project, Console console) {
  private static final String STEP_SUMMARY = "GITHUB_STEP_SUMMARY";

  void write(Account account) throws IOException {
    output.writeReports(account);
    appendToStepSummary();
  }

  /** A verdict stands whether or not the CI's page can show it. */
  private void appendToStepSummary() {
    String file = System.getenv(STEP_SUMMARY);
    if (file != null && !file.isBlank()) {
      try {
        Files.writeString(
            Path.of(file),
            "\n" + Files.readString(output.summary()),
            StandardOpenOption.CREATE,
            StandardOpenOption.APPEND);
      } catch (IOException | InvalidPathException e) {
        console.warning(
            "The summary could not be added to "
                + STEP_SUMMARY
                + " ("
                + e
                + "). It is in "
                + output.summary()
                + ".");
      }
    }
  }
}
