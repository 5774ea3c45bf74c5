package dev.abreast.internal.maven.nested;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.maven.model.Resource;
import org.apache.maven.project.MavenProject;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LeftoversTest {
  @TempDir Path directory;
  private final MavenProject project = new MavenProject();

  @BeforeEach
  void describeTheModule() {
    project.setFile(directory.resolve("pom.xml").toFile());
    project.getBuild().setDirectory(directory.resolve("target").toString());
    project.getBuild().setOutputDirectory(directory.resolve("target/classes").toString());
    project.getBuild().setTestOutputDirectory(directory.resolve("target/test-classes").toString());
    Resource resources = new Resource();
    resources.setDirectory("src/main/resources");
    project.addResource(resources);
  }

  @Test
  void aDeletedResourceLosesItsCopyAndNothingElseDoes() throws IOException {
    Path deleted = file("src/main/resources/a/deleted.txt");
    file("src/main/resources/kept.txt");
    Leftovers.clear(project);
    List<Path> others =
        List.of(file("target/classes/kept.txt"), file("target/classes/Unpacked.class"));
    Path copy = file("target/classes/a/deleted.txt");

    Files.delete(deleted);
    Leftovers.clear(project);

    assertThat(copy).doesNotExist();
    assertThat(others).allMatch(Files::exists);
  }

  @Test
  void onlyAChangedCompilerOptionMakesTheCompilerForgetItsInputs() throws IOException {
    Leftovers.clear(project);
    Path inputs =
        file("target/maven-status/maven-compiler-plugin/compile/default-compile/inputFiles.lst");

    Leftovers.clear(project);
    assertThat(inputs).isNotEmptyFile();

    project.getProperties().setProperty("maven.compiler.release", "11");
    Leftovers.clear(project);
    assertThat(inputs).isEmptyFile();
  }

  private Path file(String name) throws IOException {
    Path file = directory.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, "text");
  }
}
