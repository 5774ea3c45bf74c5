package dev.abreast.internal.git;

import static org.assertj.core.api.Assertions.assertThat;

import dev.abreast.internal.model.Commit;
import dev.abreast.testing.TestRepo;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NotesTest {
  private static final String REF = "refs/notes/test";

  @TempDir Path temp;

  @ParameterizedTest
  @ValueSource(strings = {"sha1", "sha256"})
  void linesAreNotesThatGitReadsAndNeedNoUserName(String hash) {
    TestRepo repo = TestRepo.init(temp, "--object-format=" + hash);
    Commit head = new Commit(repo.change("First"), "");
    Notes notes = new Notes(Repository.open(temp), REF);
    repo.git("notes", "--ref", REF, "add", "--message", "by hand");
    notes.append(head, "größer");
    assertThat(repo.git("notes", "--ref", REF, "show").lines())
        .containsExactly("by hand", "größer");
    assertThat(notes.all().get(head.id()).get()).containsExactly("by hand", "größer");
  }

  @Test
  void concurrentWritersLoseNoLine() throws Exception {
    TestRepo repo = TestRepo.init(temp);
    List<Commit> commits =
        List.of(new Commit(repo.change("First"), ""), new Commit(repo.change("Second"), ""));
    Notes notes = new Notes(Repository.open(temp), REF);
    List<Callable<Object>> writers =
        IntStream.range(0, 24)
            .mapToObj(i -> Executors.callable(() -> notes.append(commits.get(i % 2), "line " + i)))
            .toList();
    ExecutorService pool = Executors.newFixedThreadPool(6);
    try {
      for (Future<Object> writer : pool.invokeAll(writers)) {
        writer.get();
      }
    } finally {
      pool.shutdown();
    }
    assertThat(notes.all().values().stream().flatMap(lines -> lines.get().stream()))
        .containsExactlyInAnyOrderElementsOf(
            IntStream.range(0, 24).mapToObj(i -> "line " + i).toList());
  }
}
