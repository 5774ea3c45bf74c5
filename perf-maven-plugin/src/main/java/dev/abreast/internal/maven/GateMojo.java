package dev.abreast.internal.maven;

import static java.util.Objects.requireNonNull;

import dev.abreast.internal.maven.nested.Modules;
import dev.abreast.internal.maven.nested.ReactorReader;
import dev.abreast.internal.model.Problem;
import dev.abreast.internal.model.Result;
import dev.abreast.internal.settings.Source;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.apache.maven.model.Plugin;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Component;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.apache.maven.project.ProjectDependenciesResolver;
import org.apache.maven.toolchain.ToolchainManager;
import org.eclipse.aether.SessionData;
import org.jspecify.annotations.Nullable;

/**
 * The same as check, for binding to a phase: uses the classes already built, and measures once,
 * after the last module.
 */
@Mojo(name = "gate", defaultPhase = LifecyclePhase.VERIFY, threadSafe = true)
@SuppressWarnings("deprecation") // Maven 3.6 cannot scan Java 17 classes for @Inject.
public final class GateMojo extends MeasuringMojo {
  private static final String ARRIVALS = GateMojo.class.getName();

  @Parameter(defaultValue = "${project}", readonly = true, required = true)
  MavenProject module;

  @Parameter(defaultValue = "${mojoExecution}", readonly = true, required = true)
  MojoExecution execution;

  @Component @Nullable ProjectDependenciesResolver resolver;
  @Component @Nullable ToolchainManager toolchains;

  @Override
  public void execute() throws MojoFailureException {
    Map<String, Optional<org.apache.maven.plugin.Mojo>> arrivals = arrivals();
    List<MavenProject> expected = session.getProjects().stream().filter(this::runsGate).toList();
    boolean skips = skipsHere();
    boolean last;
    synchronized (arrivals) {
      if (!skips && arrivals.values().stream().allMatch(Optional::isEmpty)) {
        guarded(console -> removeEarlierResult());
      }
      boolean again =
          arrivals.putIfAbsent(
                  module.getId(), skips ? Optional.empty() : Optional.of(new Deferred()))
              != null;
      last = !again && expected.stream().allMatch(project -> arrivals.containsKey(project.getId()));
    }
    // The settings are those of the first module, whichever one a parallel build finishes last.
    Optional<org.apache.maven.plugin.Mojo> first =
        last
            ? expected.stream()
                .flatMap(
                    project -> arrivals.getOrDefault(project.getId(), Optional.empty()).stream())
                .findFirst()
            : Optional.empty();
    if (first.isEmpty()) {
      getLog()
          .info(
              skips
                  ? "Skipped, because perf.skip is set."
                  : "Noted. The gate measures once, after the last module.");
      return;
    }
    try {
      first.get().execute();
    } catch (MojoExecutionException e) {
      throw new MojoFailureException(e.getMessage(), e);
    }
  }

  @Override
  String goalToRepeat() {
    return "check";
  }

  @Override
  Result measure(Source source, Console console, Consumer<Result> soFar) throws IOException {
    for (MavenProject project : session.getProjects()) {
      if (Modules.usesJmh(project, session.getAllProjects())
          && !runsGate(project)
          && session.getResult().getBuildSummary(project) == null) {
        throw new Problem(
            "The gate would measure before "
                + project.getArtifactId()
                + ", which has JMH, is built. Bind it in a parent POM that every module inherits from.");
      }
    }
    ReactorReader reader =
        new ReactorReader(session, requireNonNull(resolver), requireNonNull(toolchains));
    return withProject(
        source, console, reader, project -> project.check(source.text("baseline"), soFar));
  }

  private boolean skipsHere() throws MojoFailureException {
    AtomicBoolean skips = new AtomicBoolean();
    guarded(console -> skips.set(skips()));
    return skips.get();
  }

  private boolean runsGate(MavenProject project) {
    Plugin plugin = project.getPlugin(execution.getPlugin().getKey());
    return project.equals(module)
        || execution.getSource() == MojoExecution.Source.CLI
        || (plugin != null
            && plugin.getExecutions().stream()
                .anyMatch(
                    each -> each.getGoals().contains("gate") && !"none".equals(each.getPhase())));
  }

  /**
   * Modules can load this plugin with different class loaders, so what they share has only Maven's
   * and the JDK's types.
   */
  @SuppressWarnings("unchecked")
  private Map<String, Optional<org.apache.maven.plugin.Mojo>> arrivals() {
    SessionData data = session.getRepositorySession().getData();
    data.set(ARRIVALS, null, new ConcurrentHashMap<>());
    return (Map<String, Optional<org.apache.maven.plugin.Mojo>>) data.get(ARRIVALS);
  }

  /** This module's gate, to be run later. */
  private final class Deferred extends AbstractMojo {
    @Override
    public void execute() throws MojoFailureException {
      GateMojo.super.execute();
    }
  }
}
