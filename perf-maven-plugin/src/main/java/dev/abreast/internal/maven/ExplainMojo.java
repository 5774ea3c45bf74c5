package dev.abreast.internal.maven;

import dev.abreast.internal.check.Investigation;
import dev.abreast.internal.explain.CollapsedStacks;
import dev.abreast.internal.explain.Suspects;
import dev.abreast.internal.model.Problem;
import dev.abreast.internal.model.Result;
import dev.abreast.internal.report.ExplanationTables;
import dev.abreast.internal.settings.Names;
import dev.abreast.internal.settings.Source;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.maven.plugins.annotations.Mojo;
import org.jspecify.annotations.Nullable;

/**
 * Profiles the working tree and its baseline abreast, and names the methods where the time went.
 * With no filter it takes the cases that last regressed. It gives no verdict and records nothing.
 */
@Mojo(name = "explain", aggregator = true, threadSafe = true)
public final class ExplainMojo extends MeasuringMojo {
  private static final String LAST_JUDGED = "last-judged.json";

  private @Nullable Suspects suspects;

  @Override
  String goalToRepeat() {
    return "explain";
  }

  @Override
  void readInputs(Source source, Console console) {
    boolean filtered =
        Names.SELECTING.stream()
            .anyMatch(name -> session.getUserProperties().containsKey(Names.PREFIX + name));
    try {
      Optional<Suspects> last =
          Suspects.recall(output().last(), output().directory().resolve(LAST_JUDGED));
      suspects = filtered ? null : last.orElse(null);
    } catch (IOException | Problem e) {
      console.warning(
          "The last result cannot be read, so it does not choose the cases. " + e.getMessage());
    }
    if (suspects == null && !filtered) {
      console.fact(
          "Cases", "all, since none is known to have regressed; -Dperf.include names some");
    }
  }

  @Override
  Result measure(Source source, Console console, Consumer<Result> soFar) throws IOException {
    return withProject(
        source,
        console,
        null,
        project -> {
          Result result =
              new Investigation(project).explain(source.text("baseline"), suspects, soFar);
          CollapsedStacks.write(result.explanations(), output().stacks());
          return result;
        });
  }

  @Override
  List<String> tables(Result result) {
    return ExplanationTables.lines(result);
  }

  @Override
  String summary(Result result) {
    return ExplanationTables.summary(result)
        + "\nEach side's collapsed stacks are in "
        + output().stacks();
  }

  @Override
  boolean gates() {
    return false;
  }
}
