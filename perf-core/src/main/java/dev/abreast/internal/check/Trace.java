package dev.abreast.internal.check;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.abreast.internal.classes.Fingerprint;
import dev.abreast.internal.classes.Footprint;
import dev.abreast.internal.jmh.ClassLog;
import dev.abreast.internal.jmh.Harness;
import dev.abreast.internal.machine.Machine;
import dev.abreast.internal.measure.Launcher;
import dev.abreast.internal.model.Reach;
import dev.abreast.internal.model.Subject;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** One case on one side, with the means to learn which classes it runs there. */
final class Trace {
  private static final int KEY_LENGTH = 20;

  private final Fingerprint build;
  private final ClassLog log;
  private final String key;

  Trace(Side side, Subject subject) {
    Harness harness = side.harness(subject);
    this.build = side.fingerprint(harness.module());
    this.log = harness.logged(subject);
    // Code often chooses a class by the JVM, the system or the number of cores.
    List<Object> all =
        Arrays.asList(
            subject.id(),
            subject.warmup(),
            subject.forkTime(),
            side.identity(harness),
            System.getProperty("os.name"),
            System.getProperty("os.arch"),
            Machine.cores());
    this.key = Fingerprint.digest(all.toString().getBytes(UTF_8)).substring(0, KEY_LENGTH);
  }

  Launcher launcher() {
    return log;
  }

  /** What the latest pilot has run so far. */
  Optional<Footprint> seen() {
    return log.loaded().map(loaded -> Footprint.of(loaded, build));
  }

  Optional<Footprint> recall(Reaches reaches) {
    return reaches.find(key).flatMap(text -> Footprint.unpack(text, build));
  }

  Reach reach(Footprint footprint) {
    return new Reach(key, footprint.pack(build));
  }
}
