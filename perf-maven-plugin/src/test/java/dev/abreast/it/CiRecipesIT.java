package dev.abreast.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/**
 * The recipes of docs/ci.md against a local remote. The main branch gains a README, and then a
 * commit that slows one benchmark, breaks another and removes a third.
 */
@DisabledOnOs(OS.WINDOWS)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class CiRecipesIT {
  private static final String GITHUB = "GitHub Actions";
  private static final String SHARDS = "GitHub Actions with shards";

  private Tree remote;
  private String target;
  private String documented;

  @BeforeAll
  void pushAHistory(@TempDir Path folder) throws Exception {
    Tree project =
        Tree.repository(folder)
            .withOneBenchmark()
            .test(JavaFile.benchmark("demo.OldBench", "run", "1"))
            .test(JavaFile.benchmark("demo.SpoiltBench", "run", "2"));
    project.commit("Add the work");
    project.git("checkout", "-b", "release");
    target = project.write("NEWS.md", "One\n").commit("Start a release");
    project.git("checkout", "-b", "request");
    project.write("NEWS.md", "Two\n").commit("Reword the news");
    project.git("checkout", "--detach", "release");
    project.git("merge", "--no-ff", "--no-edit", "request");
    project.git("update-ref", "refs/pull/1/merge", "HEAD");

    project.git("checkout", "main");
    documented = project.write("README.md", "# Work\n").commit("Add a README");
    project.git("rm", "src/test/java/demo/OldBench.java");
    project
        .main(JavaFile.slow("demo.Work"))
        .test(JavaFile.benchmarks("demo.SpoiltBench", "@Benchmark long run() { return 2; }"))
        .commit("Slow the work");
    project.git("update-ref", "refs/pipelines/1", documented);
    remote = new Tree(project.sandbox(), project.sandbox().path("remote.git"));
    project.git("clone", "--mirror", ".", remote.directory().toString());
  }

  @Test
  void aRequestIsJudgedAgainstItsTargetAndPushesNothing() throws Exception {
    String refs = remote.git("for-each-ref");
    Path summary = remote.sandbox().path("step-summary.md");
    Map<String, String> gitHub =
        Map.of(
            "GITHUB_ACTIONS", "true",
            "GITHUB_BASE_REF", "release",
            "GITHUB_REF", "refs/pull/1/merge",
            "GITHUB_SHA", remote.git("rev-parse", "refs/pull/1/merge"),
            "GITHUB_STEP_SUMMARY", summary.toString());
    Map<String, String> gitLab =
        Map.of(
            "GITLAB_CI", "true",
            "CI_DEFAULT_BRANCH", "main",
            "CI_MERGE_REQUEST_TARGET_BRANCH_NAME", "release",
            "CI_MERGE_REQUEST_DIFF_BASE_SHA", target);
    Map<String, String> jenkins =
        Map.of("CI", "true", "BRANCH_NAME", "PR-1", "CHANGE_TARGET", "release");

    List<Job> jobs = new ArrayList<>();
    jobs.add(
        Job.run(
            remote,
            "refs/pull/1/merge",
            "*",
            gitHub,
            Recipe.gitHub(GITHUB, "check", "pull_request").get(0)));
    jobs.addAll(
        together(
            List.of(
                () -> Job.run(remote, "request", "*", gitLab, Recipe.gitLab()),
                () -> Job.run(remote, "request", "request", jenkins, Recipe.jenkins("PR-1")))));

    for (Job job : jobs) {
      job.end().succeeded().said("where the request leaves release");
      assertThat(job.tree().result().text("/baseline/commit")).isEqualTo(target);
      assertThat(job.tree().path("target/perf/junit.xml")).exists();
    }
    assertThat(summary).content().contains("Passed");
    assertThat(remote.git("for-each-ref")).isEqualTo(refs);
  }

  @Test
  void jenkinsPublishesNoEarlierBuildsReportsWhenItFailsBeforeTheCheck() throws Exception {
    Tree workspace =
        Tree.repository(remote.sandbox(), "without-a-remote")
            .write("target/perf/junit.xml", "<testsuites/>");

    Job.in(workspace, Map.of(), Recipe.jenkins("PR-1")).end().failed().didNotSay("$ mvn");

    assertThat(workspace.path("target/perf/junit.xml")).doesNotExist();
  }

  @Test
  void theMainBranchIsRecordedAfterAFailureAndThreeShardsAgreeWithOneJob() throws Exception {
    Map<String, String> gitLab =
        Map.of("GITLAB_CI", "true", "CI_DEFAULT_BRANCH", "main", "CI_COMMIT_BRANCH", "main");
    Job.run(remote, "refs/pipelines/1", "*", gitLab, Recipe.gitLab()).end().succeeded();
    assertThat(records(documented)).singleElement().asString().contains("\"passed\"");

    Map<String, String> gitHub = Map.of("GITHUB_ACTIONS", "true", "GITHUB_REF", "refs/heads/main");
    Recipe jenkins = Recipe.jenkins("main");
    assertThat(Recipe.gitHub(GITHUB, "check", "push").get(0).mavenSteps())
        .as("GitHub's commands, which therefore need no run of their own")
        .isEqualTo(jenkins.mavenSteps());
    List<Callable<Job>> work = new ArrayList<>();
    work.add(
        () ->
            Job.run(remote, "main", "main", Map.of("CI", "true", "BRANCH_NAME", "main"), jenkins));
    Recipe.gitHub(SHARDS, "shard", "push")
        .forEach(shard -> work.add(() -> Job.run(remote, "main", "*", gitHub, shard)));
    List<Job> jobs = together(work);
    Job single = jobs.get(0);
    single.end().failed().said("the last commit checked");
    assertThat(single.tree().result().verdicts())
        .isEqualTo(
            Map.of(
                "demo.WorkBench.run", "regressed",
                "demo.SpoiltBench.run", "error",
                "demo.OldBench.run", "removed"));
    for (Job shard : jobs.subList(1, 4)) {
      shard.end().succeeded();
      assertThat(remote.git("rev-list", "refs/notes/abreast"))
          .as("a shard has the records that it fetched, and none of its own")
          .contains(shard.tree().git("rev-parse", "refs/notes/abreast"));
    }
    jobs.get(3).end().said("3/3, with 0 of 2 cases");
    assertThat(records("main")).hasSize(1);

    Job merge = Job.run(remote, "main", "*", gitHub, Recipe.gitHub(SHARDS, "merge", "push").get(0));

    merge
        .end()
        .failed()
        .said("1 row regressed", "perf.tolerance has no effect on this goal")
        .didNotSay("perf.dir has no effect", "unlike machines");
    assertThat(merge.tree().result().verdicts()).isEqualTo(single.tree().result().verdicts());
    assertThat(records("main"))
        .hasSize(2)
        .allMatch(line -> line.contains("\"whole\":true") && line.contains("\"failed\""));

    Tree first = jobs.get(1).tree();
    first
        .mvn("perf:merge", "-Dperf.dir=target/perf", "-Dperf.failOn=never")
        .failed()
        .said("Shard 2/3 is missing", "Shard 3/3 is missing");
    assertThat(first.result().outcome()).isEqualTo("failed");
    assertThat(first.path("target/perf/shard-1-of-3.json")).exists();
  }

  private List<String> records(String commit) throws Exception {
    return remote
        .git("notes", "--ref=abreast", "show", commit)
        .lines()
        .filter(line -> !line.isBlank())
        .toList();
  }

  /** Never call this first: Mavens that fill one local repository at once can spoil it. */
  private static List<Job> together(List<Callable<Job>> work) throws Exception {
    ExecutorService runners = Executors.newFixedThreadPool(work.size());
    try {
      List<Job> jobs = new ArrayList<>();
      for (Future<Job> job : runners.invokeAll(work)) {
        jobs.add(job.get());
      }
      return jobs;
    } finally {
      runners.shutdownNow();
    }
  }
}
