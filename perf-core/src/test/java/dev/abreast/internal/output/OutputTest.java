package dev.abreast.internal.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.abreast.internal.model.History;
import dev.abreast.internal.model.Problem;
import dev.abreast.internal.model.Result;
import dev.abreast.internal.model.ShardTag;
import dev.abreast.internal.report.Account;
import dev.abreast.testing.Examples;
import dev.abreast.testing.Runs;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutputTest {
  private static final Account FAILED =
      Examples.account(Runs.check(Runs.paired(Examples.PARSE, 400, 500)), "The machine is busy.");

  @TempDir Path directory;

  @Test
  void runLeavesEveryFileAndTheNextStartsWithNone() throws IOException {
    write(FAILED);
    assertThat(files())
        .containsExactlyInAnyOrder(
            "result.json",
            "run.json",
            "index.html",
            "summary.md",
            "junit.xml",
            "results.csv",
            "jmh-result.json",
            "baseline/jmh-result.json");
    Files.writeString(Files.createDirectories(output().stacks()).resolve("stacks.txt"), "a;b 1");

    output().clear();

    assertThat(files()).isEmpty();
    assertThat(output().last()).isEmpty();
  }

  @Test
  void reportsAreWrittenAgainAsTheyWere() throws IOException {
    write(FAILED);
    String summary = Files.readString(output().summary());
    Files.delete(output().summary());

    output().writeReports(output().lastAccount().orElseThrow(), History.NONE);

    assertThat(output().summary()).usingCharset(UTF_8).hasContent(summary);
  }

  @Test
  void errorLeavesNothingOfAnEarlierRun() throws IOException {
    write(FAILED);

    write(new Account(Result.NOTHING, List.of(), "Does not compile", true));

    assertThat(files())
        .containsExactlyInAnyOrder(
            "result.json", "index.html", "summary.md", "junit.xml", "results.csv");
    for (String name : files()) {
      assertThat(Files.readString(directory.resolve(name))).doesNotContain("ParserBench");
    }
    assertThat(Files.readString(output().page())).contains("Does not compile");
  }

  @Test
  void runUnderWayLeavesNoReportToBeTakenForItsOwn() throws IOException {
    write(FAILED);

    output().writeSoFar(FAILED.result(), List.of());

    assertThat(files()).containsExactly("result.json");
  }

  @Test
  void shardsFileOutlastsAClearingUntilItIsAskedFor() throws IOException {
    write(
        Examples.account(
            FAILED
                .result()
                .withShard(new ShardTag(2, 8, "", "", "WHOLE_CHECK", "", Map.of(), List.of(0)))));
    assertThat(Files.readString(output().summary())).contains("Shard 2/8. Failed");

    output().clear();
    assertThat(files()).containsExactly("shard-2-of-8.json");
    output().clearShards();
    assertThat(files()).isEmpty();
  }

  @Test
  void culpritAndMethodsReachResultJson() throws IOException {
    write(Examples.account(new Examples().profile("a.B.c").withCulprit(Runs.HEAD)));

    JsonNode json = new ObjectMapper().readTree(output().resultJson().toFile());
    assertThat(json.get("culprit").asText()).isEqualTo(Runs.HEAD.id());
    assertThat(json.at("/rows/0/methods/0").toString())
        .startsWith("{\"method\":\"a.B.c\",\"baseline\":0.0,\"candidate\":96.0,");
    assertThat(json.at("/rows/1").has("methods")).isFalse();
  }

  @Test
  void damagedResultIsNamed() throws IOException {
    write(FAILED);
    Files.writeString(output().resultJson(), "{");

    assertThatThrownBy(output()::lastAccount)
        .isInstanceOf(Problem.class)
        .hasMessageContaining("result.json is missing or damaged");
  }

  private Output output() {
    return new Output(directory);
  }

  private void write(Account account) throws IOException {
    output().writeResult(account);
    output().writeReports(account, History.NONE);
  }

  private List<String> files() throws IOException {
    try (Stream<Path> all = Files.walk(directory)) {
      return all.filter(Files::isRegularFile)
          .map(file -> directory.relativize(file).toString().replace(File.separatorChar, '/'))
          .toList();
    }
  }
}
