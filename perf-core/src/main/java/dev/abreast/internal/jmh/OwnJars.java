package dev.abreast.internal.jmh;

import dev.abreast.Stats;
import dev.abreast.internal.fork.ForkMain;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import joptsimple.OptionParser;
import org.apache.commons.math3.stat.StatUtils;
import org.openjdk.jmh.generators.reflection.RFGeneratorSource;
import org.openjdk.jmh.runner.Runner;

/** Where Abreast's own classes and JMH's are. */
public final class OwnJars {
  private OwnJars() {}

  /**
   * A fork's class path. Abreast's JMH hides the project's. The libraries that JMH needs come last,
   * so that a project which measures one of them gets its own version.
   */
  static List<Path> around(Path harness, List<Path> project) {
    List<Path> all = new ArrayList<>(List.of(harness, of(Runner.class), of(ForkMain.class)));
    all.addAll(project);
    all.addAll(List.of(of(Stats.class), of(StatUtils.class), of(OptionParser.class)));
    return all;
  }

  static List<Path> generator(Path harness) {
    return around(harness, List.of(of(RFGeneratorSource.class)));
  }

  /** The jar or directory that holds a class. */
  public static Path of(Class<?> type) {
    try {
      return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }
}
