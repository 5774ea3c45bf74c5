package dev.abreast.internal.maven;

import dev.abreast.internal.maven.build.Typed;
import dev.abreast.internal.settings.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Plugin;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/** Warnings about settings that would otherwise be ignored without a word. */
final class Unheeded {
  private static final String PLUGIN = "dev.abreast:perf-maven-plugin";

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
        .filter(name -> !Names.ALL.contains(name))
        .forEach(name -> warnings.add(Names.unknown(name, Names.ALL)));
    warnings.addAll(Uses.unused(typed(session), goal, goals(session, module)));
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

  /**
   * The properties on the command line. Those in the POM and in {@code .mvn/maven.config} are for
   * all goals, so each may pass some over.
   */
  static List<String> typed(MavenSession session) {
    List<String> words = new Typed(session).choices();
    return Names.ALL.stream()
        .filter(
            name ->
                words.stream().anyMatch(word -> word.startsWith("-D" + Names.PREFIX + name + "=")))
        .toList();
  }

  /** This plugin's goals that the command names, or may reach through a phase. */
  private static List<String> goals(MavenSession session, MavenProject module) {
    return session.getGoals().stream()
        .flatMap(
            task ->
                task.contains(":")
                    ? Stream.of(task)
                        .filter(named -> named.matches("perf:.*|.*perf-maven-plugin:.*"))
                        .map(named -> named.replaceAll(".*:|@.*", ""))
                    : Stream.ofNullable(module.getPlugin(PLUGIN))
                        .flatMap(plugin -> plugin.getExecutions().stream())
                        .flatMap(bound -> bound.getGoals().stream()))
        .toList();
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
