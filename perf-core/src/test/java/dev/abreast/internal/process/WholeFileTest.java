package dev.abreast.internal.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WholeFileTest {
  @TempDir Path folder;

  @Test
  void makesTheFolderAndReplacesTheFile() throws IOException {
    Path file = folder.resolve("new/file");
    WholeFile.write(file, new byte[] {1, 2});
    WholeFile.write(file, new byte[] {3});

    assertThat(file).hasBinaryContent(new byte[] {3});
    assertThat(file.getParent().toFile().list()).containsExactly("file");
  }

  @Test
  void failureLeavesNoDraft() throws IOException {
    Path inTheWay = Files.createDirectories(folder.resolve("file/inner")).getParent();

    assertThatIOException().isThrownBy(() -> WholeFile.write(inTheWay, new byte[1]));
    assertThat(folder.toFile().list()).containsExactly("file");
  }
}
