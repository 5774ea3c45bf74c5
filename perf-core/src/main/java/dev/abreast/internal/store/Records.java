package dev.abreast.internal.store;

import dev.abreast.internal.git.Notes;
import dev.abreast.internal.git.Repository;
import dev.abreast.internal.model.Candidate;
import dev.abreast.internal.model.Commit;
import dev.abreast.internal.model.Listener;
import dev.abreast.internal.model.Result;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** The records of one project in one clone. */
public final class Records {
  public static final String REF = "refs/notes/abreast";

  private final Repository repository;
  private final Notes notes;
  private final String project;
  private final Listener listener;
  private final Set<String> warned = new HashSet<>();

  /** What a record is of. */
  public enum Kind {
    /** A measurement that compared nothing. */
    RUN,
    /** A check that the user narrowed, or that had another JVM on each side. */
    PARTIAL_CHECK,
    /** A check of the suite as the project gives it. Only this kind moves a baseline. */
    WHOLE_CHECK
  }

  public Records(Repository repository, String project, Listener listener) {
    this.repository = repository;
    this.notes = new Notes(repository, REF);
    this.project = project;
    this.listener = listener;
  }

  /** Stores a run, unless the tree was dirty. Returns whether it did. */
  public boolean add(Result result, Kind kind) {
    Candidate candidate = result.candidate();
    Commit head = candidate == null || candidate.dirty() ? null : candidate.head();
    if (head == null) {
      return false;
    }
    notes.append(
        head,
        RecordFormat.write(result, kind, project, head, repository.tree(head), Instant.now()));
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
    if (!all.isEmpty() && repository.isShallow()) {
      warnOnce(
          "This clone is shallow, so an earlier failed check may go unseen. Run git fetch --unshallow "
              + repository.remote().orElse("origin")
              + ".");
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

  /** One check may walk the history more than once. */
  private void warnOnce(String text) {
    if (warned.add(text)) {
      listener.warning(text);
    }
  }

  private Optional<RecordedCheck> read(String line, String commit) {
    try {
      return RecordFormat.readCheck(line, commit, project);
    } catch (RecordFormat.Unreadable e) {
      warnOnce(
          "A record on "
              + commit.substring(0, 7)
              + " "
              + e.getMessage()
              + ". It is skipped and kept.");
      return Optional.empty();
    }
  }
}
