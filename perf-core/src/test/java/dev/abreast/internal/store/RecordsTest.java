package dev.abreast.internal.store;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.abreast.internal.git.Notes;
import dev.abreast.internal.git.Repository;
import dev.abreast.internal.model.Baseline;
import dev.abreast.internal.model.Candidate;
import dev.abreast.internal.model.Commit;
import dev.abreast.internal.model.Result;
import dev.abreast.testing.Heard;
import dev.abreast.testing.Runs;
import dev.abreast.testing.TestRepo;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecordsTest {
  private static final ObjectMapper JSON = new ObjectMapper();

  @TempDir Path temp;
  private final Heard heard = new Heard();
  private TestRepo repo;
  private Repository repository;
  private Commit head;
  private Records records;

  @BeforeEach
  void oneCommit() {
    repo = TestRepo.init(temp);
    head = new Commit(repo.change("First"), "First");
    repository = Repository.open(temp);
    records = new Records(repository, "", heard);
  }

  @Test
  void dirtyTreeIsNotRecorded() {
    assertThat(records.add(slow(1), Records.Kind.WHOLE_CHECK)).isFalse();
    assertThat(repo.git("for-each-ref", "refs/notes")).isEmpty();
  }

  @Test
  void projectsInOneRepositoryDoNotSeeEachOthersChecks() {
    Records other = new Records(repository, "other", heard);
    other.add(slow(0), Records.Kind.WHOLE_CHECK);
    assertThat(records.nearestCheck("HEAD")).isEmpty();
    assertThat(other.nearestCheck("HEAD")).isPresent();
  }

  @Test
  void firstFormatReadsForEver() throws IOException {
    append(sample());
    assertThat(records.nearestCheck("HEAD"))
        .contains(
            new RecordedCheck(
                head.id(), Runs.OLD.id(), true, false, Instant.parse("2026-12-25T12:00:00Z")));
  }

  /** Fields may be added. One that goes or changes its type needs a new format number. */
  @Test
  void todaysRecordHasTheFieldsOfTheFirstFormat() throws IOException {
    records.add(slow(0), Records.Kind.WHOLE_CHECK);
    JsonNode today = JSON.readTree(lines().get(0));
    JsonNode first = JSON.readTree(sample());
    assertThat(fields("", today)).containsAll(fields("", first));
    assertThat(today.get("format")).isEqualTo(first.get("format"));
    assertThat(today.at("/cases/0/candidate")).isEqualTo(first.at("/cases/0/candidate"));
    assertThat(today.get("tree").asText()).isEqualTo(repo.git("rev-parse", "HEAD^{tree}"));
  }

  @Test
  void damagedRecordIsSkippedWithAWarningAndKept() throws IOException {
    String sample = sample();
    for (String damaged :
        List.of(
            sample.substring(0, 200),
            "a note by hand",
            "[]",
            sample + sample,
            sample.replace("\"outcome\"", "\"outcom\""),
            sample.replace(Runs.OLD.id(), "HEAD"))) {
      repo.change("Next " + repo.head());
      head = new Commit(repo.head(), "");
      append(damaged);
      heard.warnings.clear();
      assertThat(records.nearestCheck("HEAD")).as(damaged).isEmpty();
      assertThat(heard.warnings)
          .containsExactly(
              "A record on " + head.shortId() + " is damaged. It is skipped and kept.");
      assertThat(lines()).containsExactly(damaged);
    }
  }

  @Test
  void newerRecordIsSkippedWithAWarningAndKept() {
    append("{\"format\":2}");
    records.add(slow(0), Records.Kind.WHOLE_CHECK);
    assertThat(records.nearestCheck("HEAD").orElseThrow().failed()).isTrue();
    assertThat(heard.warnings)
        .singleElement()
        .asString()
        .contains("has format 2, which needs a newer Abreast");
    assertThat(lines()).hasSize(2).startsWith("{\"format\":2}");
  }

  private Result slow(int changedFiles) {
    return Runs.result(
        new Baseline(Runs.OLD, "merge base with origin/main", true),
        new Candidate(head, changedFiles),
        Runs.paired(Runs.id("ParserBench.parse", "size", "100"), 412, 824.5));
  }

  private void append(String line) {
    new Notes(repository, Records.REF).append(head, line);
  }

  private List<String> lines() {
    return repo.git("notes", "--ref", Records.REF, "show").lines().toList();
  }

  private static String sample() throws IOException {
    try (InputStream in = RecordsTest.class.getResourceAsStream("format-1.json")) {
      return JSON.readTree(in).toString();
    }
  }

  private static Set<String> fields(String path, JsonNode node) {
    Set<String> fields = new TreeSet<>(Set.of(path + " " + node.getNodeType()));
    node.properties()
        .forEach(field -> fields.addAll(fields(path + "/" + field.getKey(), field.getValue())));
    if (node.isArray()) {
      node.forEach(item -> fields.addAll(fields(path + "[]", item)));
    }
    return fields;
  }
}
