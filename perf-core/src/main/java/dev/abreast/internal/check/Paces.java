package dev.abreast.internal.check;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.abreast.internal.classes.Fingerprint;
import dev.abreast.internal.machine.Machine;
import dev.abreast.internal.measure.Forecast;
import dev.abreast.internal.model.Evidence;
import dev.abreast.internal.model.Subject;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/**
 * How long each case's forks took in this clone before. Annotations cannot tell how long code needs
 * to warm up.
 */
final class Paces {
  private final @Nullable Path file;
  private final Properties millis = new Properties();

  /** With no file, nothing is remembered. */
  Paces(@Nullable Path file) throws IOException {
    this.file = file;
    if (file != null && Files.exists(file)) {
      try (InputStream in = Files.newInputStream(file)) {
        millis.load(in);
      }
    }
  }

  Duration fork(Subject subject) {
    String known = millis.getProperty(key(subject), "");
    return known.matches("\\d{1,12}")
        ? Duration.ofMillis(Long.parseLong(known))
        : Forecast.fork(subject, Machine.cores());
  }

  /** Whether the case's time is known from a run, and is not a guess. */
  boolean knows(Subject subject) {
    return millis.containsKey(key(subject));
  }

  void learn(Evidence evidence) {
    int forks = evidence.baseline().size() + evidence.candidate().size();
    if (forks > 0) {
      millis.setProperty(
          key(evidence.subject()), "" + evidence.spent().dividedBy(forks).toMillis());
    }
  }

  void save() {
    if (file != null) {
      try (OutputStream out =
          Files.newOutputStream(
              Files.createDirectories(file.getParent()).resolve(file.getFileName()))) {
        millis.store(out, null);
      } catch (IOException readOnly) {
        // Only the next estimate suffers, which is no reason to lose this run's verdict.
      }
    }
  }

  private static String key(Subject subject) {
    return Fingerprint.digest(
        (subject.id() + " " + subject.warmup() + " " + subject.forkTime()).getBytes(UTF_8));
  }
}
