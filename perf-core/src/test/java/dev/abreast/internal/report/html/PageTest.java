package dev.abreast.internal.report.html;

import static org.assertj.core.api.Assertions.assertThat;

import dev.abreast.internal.model.Case;
import dev.abreast.internal.model.History;
import dev.abreast.internal.model.Outcome;
import dev.abreast.internal.model.Result;
import dev.abreast.internal.report.Account;
import dev.abreast.testing.Examples;
import dev.abreast.testing.Hostile;
import dev.abreast.testing.Runs;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;

/** What the page holds before any script runs, so that it is tested where there is no browser. */
class PageTest {
  @Test
  void headSaysWhatGotSlowerHowSurelyAndAgainstWhat() throws IOException {
    Document page = page(Examples.account(Runs.check(Runs.paired(Examples.PARSE, 400, 500))));

    assertThat(page.select("header.failed h1").text()).isEqualTo("Failed: 1 row regressed.");
    assertThat(page.select(".lead").text())
        .startsWith(
            "ParserBench.parse size=100 takes 25.0% more time: 400 ns to 500 ns. The change lies between +2")
        .endsWith("8 pairs of forks. The tolerance is 5%.");
    assertThat(page.select(".commits").text())
        .contains("Baseline 3f2a91c Cache the lexer · merge base with origin/main");
  }

  @Test
  void loneRunHasNoVerdictAndNoEmptyColumns() throws IOException {
    Document page =
        page(Examples.account(Runs.result(null, null, Runs.alone(Examples.PARSE, 400))));

    assertThat(page.select("header").attr("class")).isEqualTo("measured");
    assertThat(page.select("#forest th[scope=col]").eachText())
        .containsExactly("benchmark", "candidate");
  }

  @Test
  void rowsReadFromFilesNeedNoEvidenceAndNoCommits() throws IOException {
    Result read =
        new Result(
            Outcome.FAILED,
            true,
            null,
            null,
            Runs.check(Runs.paired(Examples.PARSE, 400, 500)).rows(),
            List.of(),
            Map.of("baselineFile", "old.json", "candidateFile", "new.json"));

    assertThat(page(Examples.account(read)).select(".commits").text())
        .isEqualTo("Baseline old.json Candidate new.json");
    assertThat(page(Examples.account(read)).select(".row.regressed .change").text())
        .isEqualTo("+25.0%");
  }

  @Test
  void stoppedRunShowsItsError() throws IOException {
    Document page = page(new Account(Result.NOTHING, List.of(), "A.java:3: <T> expected", true));

    assertThat(page.select("header.failed details[open] pre").text())
        .isEqualTo("A.java:3: <T> expected");
    assertThat(page.select("section")).isEmpty();
  }

  @Test
  void hostileTextAddsNoElement() throws IOException {
    int elements = page(Hostile.account("harmless")).getAllElements().size();
    for (String text : Hostile.ALL) {
      Document page = page(Hostile.account(text));
      assertThat(page.getAllElements()).hasSize(elements);
      assertThat(page.selectFirst(".variant").text()).isEqualTo("input=" + text);
    }
  }

  @Test
  void longHistoryIsThinnedButKeepsItsStepsAndEnds() {
    Examples examples = new Examples();
    Result result = examples.sweep();
    Case id = result.rows().get(0).id();

    CaseCharts charts =
        CaseCharts.of(id, null, false, examples.history(result, 1000).of(id).orElseThrow(), 2000);

    assertThat(charts.history())
        .hasSizeLessThan(40)
        .extracting(CaseCharts.Level::at)
        .contains(0, 332, 333, 665, 666, 999);
  }

  private static Document page(Account account) throws IOException {
    return Jsoup.parse(Page.of(account, History.NONE));
  }
}
