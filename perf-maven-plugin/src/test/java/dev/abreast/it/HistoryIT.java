package dev.abreast.it;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Records go from one clone to another, and become a history there. */
class HistoryIT {
  @Test
  void syncBringsATeamsRecordsAndHistoryNamesTheStep(@TempDir Path folder) throws Exception {
    Tree team = Tree.repository(folder).withOneBenchmark();
    String first = team.commit("Add the work");
    String slow = team.write("data.txt", "more").commit("Slow it down");
    team.git("notes", "--ref=abreast", "add", "--message", record(first), slow);
    Tree clone = new Tree(team.sandbox(), team.sandbox().path("clone"));
    team.git("clone", "--quiet", "--origin", "upstream", ".", clone.directory().toString());

    clone
        .mvn("perf:sync", "perf:history", "-Dperf.remote=upstream", "-Dperf.exclude=other")
        .succeeded()
        .said("Fetched    the records of 1 commit from upstream", "Pushed     nothing new")
        .said("WorkBench.run  +200.0%  pairs    " + slow.substring(0, 7) + " \"Slow it down\"")
        .didNotSay("WorkBench.other");
  }

  private static String record(String baseline) {
    String forks =
        """
        "threads":1,"mode":"avgt","status":"paired",
        "baseline":{"nanos":[100,101,99,100,101,99],"ops":[1,1,1,1,1,1]},
        "candidate":{"nanos":[300,303,297,300,303,297],"ops":[1,1,1,1,1,1]}
        """;
    return """
        {"format":1,"time":"2026-01-01T00:00:00Z","kind":"check","outcome":"failed","suspicious":false,
        "baseline":{"commit":"%1$s"},
        "cases":[{"benchmark":"demo.WorkBench.run",%2$s},{"benchmark":"demo.WorkBench.other",%2$s}]}
        """
        .formatted(baseline, forks)
        .replace("\n", "");
  }
}
