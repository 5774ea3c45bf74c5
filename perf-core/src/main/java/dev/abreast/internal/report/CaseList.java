package dev.abreast.internal.report;

import static java.util.stream.Collectors.joining;

import dev.abreast.internal.model.Case;
import dev.abreast.internal.model.Subject;
import dev.abreast.internal.model.Words;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** The cases that a run would have, with their times. */
public final class CaseList {
  private CaseList() {}

  public static List<String> lines(Map<Subject, Duration> forecast) {
    Table table = new Table("benchmark", "parameters", "mode", ">threads", ">about", "");
    forecast.forEach(
        (subject, time) -> {
          Case id = subject.id();
          String invalid = subject.benchmark().invalid();
          String params =
              id.params().entrySet().stream()
                  .map(param -> param.getKey() + "=" + param.getValue())
                  .collect(joining(" "));
          table.add(
              id.benchmark(),
              params,
              id.mode().label(),
              "" + id.threads(),
              invalid == null ? Words.duration(time) : "",
              invalid != null ? invalid : subject.gating().gatesAnything() ? "" : "report only");
        });
    return table.lines();
  }
}
