package dev.abreast.internal.maven.build;

import dev.abreast.internal.model.Problem;
import dev.abreast.internal.settings.Source;
import dev.abreast.internal.settings.Values;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * How the sides are built and cached.
 *
 * @param phase null for {@code test-compile}, or {@code package} where a sibling's jar is needed
 * @param cacheDirectory null for the clone's own
 */
public record BuildSettings(
    @Nullable String phase,
    List<String> args,
    List<String> baselineArgs,
    @Nullable Path cacheDirectory,
    long cacheBytes) {
  private static final List<String> PHASES =
      List.of(
          "compile",
          "process-classes",
          "generate-test-sources",
          "process-test-sources",
          "generate-test-resources",
          "process-test-resources",
          "test-compile",
          "process-test-classes",
          "test",
          "prepare-package",
          "package",
          "verify");

  public static BuildSettings parse(Source source) {
    return new BuildSettings(
        source.read("buildPhase", BuildSettings::phase),
        source.arguments("buildArgs"),
        source.arguments("baselineBuildArgs"),
        source.read("cacheDir", (name, text) -> Path.of(text.strip()).toAbsolutePath()),
        source.read("cacheSize", BuildSettings::size, 2L << 30));
  }

  private static String phase(String name, String text) {
    String phase = text.strip().toLowerCase(Locale.ROOT);
    if (!PHASES.contains(phase)) {
      throw new Problem(
          name
              + "="
              + text
              + " is not a phase that builds without installing. Choose one from compile to verify, such as package.");
    }
    return phase;
  }

  private static long size(String name, String text) {
    return (long) Values.amount(name, text);
  }
}
