package dev.abreast.internal.classes;

import dev.abreast.internal.model.Build;
import dev.abreast.internal.model.BuiltModule;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a module's benchmarks run on, in a form that is the same for a directory and a jar with the
 * same files, wherever they were built.
 *
 * @param own the digests of the side's own files, by name, in class path order
 * @param thirdParty the other entries
 */
public record Fingerprint(Map<String, String> own, List<Path> thirdParty) {
  /** What packaging adds to a jar. */
  private static final Pattern PACKAGING = Pattern.compile("META-INF/(MANIFEST\\.MF|maven/.*)");

  public static Fingerprint of(BuiltModule module, Build build) {
    Map<String, String> own = new HashMap<>();
    module.classPath().stream()
        .filter(build::made)
        .forEach(
            entry ->
                ClassFiles.forEach(
                    entry,
                    PACKAGING.asMatchPredicate().negate(),
                    (name, bytes) -> own.merge(name, digest(bytes), String::concat)));
    return new Fingerprint(
        own, module.classPath().stream().filter(entry -> !build.made(entry)).toList());
  }

  /** Whether these classes differ from the other side's. */
  public boolean differsIn(Set<String> classes, Fingerprint other) {
    return !only(classes).equals(other.only(classes));
  }

  /** The names of the third-party jars that only one side has. */
  public List<String> otherJars(Fingerprint other) {
    return Stream.concat(other.thirdParty.stream(), thirdParty.stream())
        .filter(jar -> !(thirdParty.contains(jar) && other.thirdParty.contains(jar)))
        .map(jar -> jar.getFileName().toString())
        .distinct()
        .toList();
  }

  public static String digest(byte[] bytes) {
    try {
      return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(bytes));
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("Every JDK has SHA-256", e);
    }
  }

  private Map<String, String> only(Set<String> classes) {
    Map<String, String> some = new HashMap<>(own);
    some.keySet().removeIf(file -> !ClassFiles.belongsTo(file, classes));
    return some;
  }
}
