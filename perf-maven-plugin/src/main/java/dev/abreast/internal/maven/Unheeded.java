package dev.abreast.internal.maven;

import dev.abreast.internal.settings.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Plugin;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/** Warnings about settings that would otherwise be ignored without a word. */
final class Unheeded {
  private static final String PLUGIN = "dev.abreast:perf-maven-plugin";

  /** The goals that take each property which not all do. */
  private static final Map<String, List<String>> OWN =
      Map.of(
          "pin",
          List.of("baseline"),
          "unpin",
          List.of("baseline"),
          "from",
          List.of("compare", "bisect", "history"),
          "to",
          List.of("compare", "bisect", "history"),
          "file",
          List.of("import"),
          "commit",
          List.of("import"),
          "remote",
          List.of("sync"),
          "dir",
          List.of("merge"),
          "shard",
          List.of("check", "gate", "run", "list", "merge"));

  private Unheeded() {}

  /** Takes the module whose settings count, and the goal that runs. */
  static List<String> settings(MavenSession session, MavenProject module, String goal) {
    List<String> warnings = new ArrayList<>();
    Stream.of(session.getUserProperties(), module.getProperties())
        .flatMap(properties -> properties.stringPropertyNames().stream())
        .filter(name -> name.startsWith(Names.PREFIX))
        .map(name -> name.substring(Names.PREFIX.length()))
        .distinct()
        .sorted()
        .forEach(
            name -> {
              if (!Names.ALL.contains(name)) {
                warnings.add(Names.unknown(name, Names.ALL));
              } else if (OWN.containsKey(name) && !OWN.get(name).contains(goal)) {
                warnings.add(
                    Names.PREFIX
                        + name
                        + " has no effect on this goal. Give it to mvn perf:"
                        + OWN.get(name).get(0)
                        + ".");
              }
            });
    for (MavenProject other : session.getProjects()) {
      if (!configuration(other).isEmpty() && !configuration(other).equals(configuration(module))) {
        warnings.add(
            "The plugin's configuration in "
                + other.getArtifactId()
                + " is not used: one run has one configuration, that of "
                + module.getArtifactId()
                + ". Move it there, as <rules> if it is for some benchmarks only.");
      }
    }
    return warnings;
  }

  /** A module may well skip the gate for itself. */
  private static List<String> configuration(MavenProject project) {
    Stream<Plugin> managed =
        Stream.ofNullable(project.getPluginManagement())
            .flatMap(all -> Stream.ofNullable(all.getPluginsAsMap().get(PLUGIN)));
    return Stream.concat(Stream.ofNullable(project.getPlugin(PLUGIN)), managed)
        .limit(1)
        .map(plugin -> plugin.getConfiguration())
        .filter(Xpp3Dom.class::isInstance)
        .flatMap(configuration -> Stream.of(((Xpp3Dom) configuration).getChildren()))
        .filter(setting -> !setting.getName().equals("skip"))
        .map(Xpp3Dom::toString)
        .sorted()
        .toList();
  }
}
