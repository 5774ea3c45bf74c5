package dev.abreast.internal.store;

import dev.abreast.internal.git.Notes;
import dev.abreast.internal.git.Repository;
import dev.abreast.internal.model.Candidate;
import dev.abreast.internal.model.Commit;
import dev.abreast.internal.model.Listener;
import dev.abreast.internal.model.Result;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** The records of one project in one clone. */
public final class Records {
  public static final String REF = "refs/notes/abreast";

  private final Repository repository;
  private final Notes notes;
  private final String project;
  private final Listener listener;

  public Records(Repository repository, String project, Listener listener) {
    this.repository = repository;
    this.notes = new Notes(repository, REF);
    this.project = project;
    this.listener = listener;
  }

  /** Stores a run, unless the tree was dirty. Returns whether it did. */
  public boolean add(Result result, boolean check, boolean whole) {
    Candidate candidate = result.candidate();
    Commit head = candidate == null || candidate.dirty() ? null : candidate.head();
    if (head == null) {
      return false;
    }
    notes.append(
        head,
        RecordFormat.write(
            result,
            new RunKind(project, check, whole),
            head,
            repository.tree(head),
            Instant.now()));
    return true;
  }

  /**
   * The latest check of the whole suite against its automatic baseline, on the nearest first parent
   * that has one.
   */
  public Optional<RecordedCheck> nearestCheck(String start) {
    Map<String, Supplier<List<String>>> all = notes.all();
    for (String commit : all.isEmpty() ? List.<String>of() : repository.firstParents(start)) {
      Optional<RecordedCheck> latest =
          all.getOrDefault(commit, List::of).get().stream()
              .filter(line -> !line.isBlank())
              .flatMap(line -> read(line, commit).stream())
              .max(Comparator.comparing(RecordedCheck::time));
      if (latest.isPresent()) {
        return latest;
      }
    }
    return Optional.empty();
  }

  public void fetch() {
    repository
        .remote()
        .ifPresent(
            remote ->
                notes
                    .fetch(remote)
                    .ifPresent(
                        complaint ->
                            listener.warning(
                                "Cannot fetch the records from "
                                    + remote
                                    + " ("
                                    + complaint
                                    + "), so an earlier failed check may go unseen. Let this job run: git fetch "
                                    + remote
                                    + " "
                                    + REF
                                    + ":"
                                    + REF)));
  }

  private Optional<RecordedCheck> read(String line, String commit) {
    try {
      return RecordFormat.readCheck(line, commit, project);
    } catch (RecordFormat.Unreadable e) {
      listener.warning(
          "A record on "
              + commit.substring(0, 7)
              + " "
              + e.getMessage()
              + ". It is skipped and kept.");
      return Optional.empty();
    }
  }
}
