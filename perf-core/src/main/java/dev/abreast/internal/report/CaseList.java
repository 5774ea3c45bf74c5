package dev.abreast.internal.report;

import static java.util.stream.Collectors.joining;

import dev.abreast.internal.model.Case;
import dev.abreast.internal.model.Outlook;
import dev.abreast.internal.model.Subject;
import dev.abreast.internal.model.Words;
import java.util.List;

/** The cases that a run would have, with their times and whether it would measure them. */
public final class CaseList {
  private CaseList() {}

  public static List<String> lines(List<Outlook> cases) {
    Table table = new Table("benchmark", "parameters", "mode", ">threads", ">about", "");
    cases.forEach(
        outlook -> {
          Subject subject = outlook.subject();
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
              invalid == null ? Words.duration(outlook.time()) : "",
              invalid != null
                  ? invalid
                  : outlook.plan() + (subject.gating().gatesAnything() ? "" : " (report only)"));
        });
    return table.lines();
  }
}
