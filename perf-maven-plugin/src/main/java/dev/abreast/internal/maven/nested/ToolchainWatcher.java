package dev.abreast.internal.maven.nested;

import static java.util.Objects.requireNonNull;

import org.apache.maven.execution.MavenSession;
import org.apache.maven.execution.MojoExecutionEvent;
import org.apache.maven.execution.MojoExecutionListener;
import org.apache.maven.project.MavenProject;
import org.apache.maven.toolchain.Toolchain;
import org.apache.maven.toolchain.ToolchainManager;
import org.jspecify.annotations.Nullable;

/**
 * Notes each module's JDK toolchain. Maven 4 tells it only while one of that module's goals runs.
 */
public final class ToolchainWatcher implements MojoExecutionListener {
  private static final String KEY = ToolchainWatcher.class.getName();

  // Set by the container, as components.xml says.
  @Nullable ToolchainManager toolchains;

  /** Call it from a goal that runs in this module. */
  public static void note(ToolchainManager toolchains, MavenSession session, MavenProject project) {
    Toolchain toolchain = toolchains.getToolchainFromBuildContext("jdk", session);
    String java = toolchain == null ? null : toolchain.findTool("java");
    if (java != null) {
      project.setContextValue(KEY, java);
    }
  }

  /** The toolchain's java program, if the module has one. */
  static @Nullable String javaOf(MavenProject project) {
    return (String) project.getContextValue(KEY);
  }

  @Override
  public void afterMojoExecutionSuccess(MojoExecutionEvent event) {
    if (event.getExecution().getArtifactId().equals("maven-toolchains-plugin")) {
      note(requireNonNull(toolchains), event.getSession(), event.getProject());
    }
  }

  @Override
  public void beforeMojoExecution(MojoExecutionEvent event) {}

  @Override
  public void afterExecutionFailure(MojoExecutionEvent event) {}
}
