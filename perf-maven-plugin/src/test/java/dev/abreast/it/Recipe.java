package dev.abreast.it;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.yaml.snakeyaml.Yaml;

/**
 * The shell commands of one job in docs/ci.md, as its CI system would run them for one event. What
 * it does not understand is an error, so that a changed recipe cannot go untested.
 */
record Recipe(List<Step> steps) {
  private static final Path MANUAL = Path.of("..", "docs", "ci.md");
  private static final Pattern EXPRESSION = Pattern.compile("\\$\\{\\{ (.*?) }}");
  private static final Pattern JENKINS_WORD =
      Pattern.compile("sh '([^']*)'|(always) \\{|if \\(env.BRANCH_NAME == '(\\w+)'\\)");

  /** A command, and whether it also runs after an earlier one has failed. */
  record Step(String command, boolean always) {}

  /** One job for each entry of the matrix. Artifacts are kept in the folder {@code $ARTIFACTS}. */
  static List<Recipe> gitHub(String heading, String name, String event) throws IOException {
    JsonNode job = yaml(heading).required("jobs").required(name);
    JsonNode matrix = job.at("/strategy/matrix/shard");
    if (matrix.isMissingNode()) {
      return List.of(gitHub(job, event, Map.of()));
    }
    return matrix
        .valueStream()
        .map(
            shard ->
                gitHub(
                    job,
                    event,
                    Map.of(
                        "matrix.shard", shard.asText(), "strategy.job-total", "" + matrix.size())))
        .toList();
  }

  static Recipe gitLab() throws IOException {
    JsonNode job = yaml("GitLab CI").required("perf");
    assertThat(job.at("/variables/GIT_DEPTH").asText()).isEqualTo("0");
    return new Recipe(
        Stream.concat(
                job.required("script").valueStream().map(line -> new Step(line.asText(), false)),
                job.required("after_script")
                    .valueStream()
                    .map(line -> new Step(line.asText(), true)))
            .toList());
  }

  static Recipe jenkins(String branch) throws IOException {
    List<Step> steps = new ArrayList<>();
    boolean always = false;
    boolean wanted = true;
    for (Matcher word = JENKINS_WORD.matcher(block("Jenkins")); word.find(); ) {
      always |= word.group(2) != null;
      wanted &= word.group(3) == null || word.group(3).equals(branch);
      if (word.group(1) != null && wanted) {
        steps.add(new Step(word.group(1), always));
      }
    }
    return new Recipe(steps);
  }

  List<Step> mavenSteps() {
    return steps.stream().filter(step -> step.command().startsWith("mvn ")).toList();
  }

  private static Recipe gitHub(JsonNode job, String event, Map<String, String> context) {
    List<Step> steps = new ArrayList<>();
    for (JsonNode step : job.required("steps")) {
      String condition = step.path("if").asText();
      boolean wanted =
          switch (condition) {
            case "", "${{ !cancelled() }}" -> true;
            case "${{ !cancelled() && github.event_name == 'push' }}" -> event.equals("push");
            default -> throw new AssertionError("Teach this test the condition " + condition);
          };
      String command =
          EXPRESSION
              .matcher(step.has("run") ? step.required("run").asText() : action(step))
              .replaceAll(name -> requireNonNull(context.get(name.group(1)), name.group()));
      if (wanted && !command.isEmpty()) {
        steps.add(new Step(command, !condition.isEmpty()));
      }
    }
    return new Recipe(steps);
  }

  private static String action(JsonNode step) {
    Function<String, String> input = name -> step.required("with").required(name).asText();
    return switch (step.required("uses").asText().replaceAll("@.*", "")) {
      case "actions/checkout" -> {
        assertThat(input.apply("fetch-depth")).isEqualTo("0");
        yield "";
      }
      case "actions/setup-java" -> "";
      case "actions/upload-artifact" ->
          "mkdir -p \"$ARTIFACTS/%1$s\" && cp -R %2$s \"$ARTIFACTS/%1$s\""
              .formatted(input.apply("name"), input.apply("path"));
      case "actions/download-artifact" ->
          "mkdir -p %2$s && cp -R \"$ARTIFACTS\"/%1$s %2$s"
              .formatted(input.apply("pattern"), input.apply("path"));
      default -> throw new AssertionError("Teach this test the action in " + step);
    };
  }

  private static JsonNode yaml(String heading) throws IOException {
    return new ObjectMapper().valueToTree(new Yaml().load(block(heading)));
  }

  /** The first block of code under a heading. */
  private static String block(String heading) throws IOException {
    Matcher block =
        Pattern.compile("(?s)\n## " + Pattern.quote(heading) + "\n.*?```\\w+\n(.*?)```")
            .matcher(Files.readString(MANUAL));
    assertThat(block.find()).as("a recipe for " + heading).isTrue();
    return block.group(1);
  }
}
