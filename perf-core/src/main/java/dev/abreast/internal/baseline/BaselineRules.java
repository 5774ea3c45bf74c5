package dev.abreast.internal.baseline;

import dev.abreast.internal.git.Repository;
import dev.abreast.internal.model.Baseline;
import dev.abreast.internal.model.Candidate;
import dev.abreast.internal.model.Commit;
import dev.abreast.internal.model.Listener;
import dev.abreast.internal.model.Problem;
import dev.abreast.internal.store.RecordedCheck;
import dev.abreast.internal.store.Records;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The five rules. The first that applies decides. */
public final class BaselineRules {
  private final Repository repository;
  private final Revisions revisions;
  private final Records records;
  private final Ci ci;
  private final Listener listener;
  private boolean fetched;

  /**
   * A decision.
   *
   * @param baseline null for a first commit
   * @param provisional whether it is an unchecked {@code HEAD}, which stands only if the tree's
   *     code differs from it
   */
  public record Choice(@Nullable Baseline baseline, boolean provisional) {
    static final Choice NONE = new Choice(null, false);

    boolean is(Commit commit) {
      return baseline != null && baseline.commit().equals(commit);
    }

    static Choice of(Commit commit, String reason, boolean automatic) {
      return new Choice(new Baseline(commit, reason, automatic), false);
    }
  }

  public BaselineRules(Repository repository, Records records, Ci ci, Listener listener) {
    this.repository = repository;
    this.revisions = new Revisions(repository);
    this.records = records;
    this.ci = ci;
    this.listener = listener;
  }

  public Choice choose(@Nullable String requested, Candidate candidate) {
    if (requested != null) {
      return Choice.of(
          revisions.typed("perf.baseline", requested), "set by perf.baseline=" + requested, false);
    }
    Optional<Commit> pinned = new Pin(repository).get();
    if (pinned.isPresent()) {
      return Choice.of(pinned.get(), "pinned; mvn perf:baseline -Dperf.unpin clears it", false);
    }
    Commit head = candidate.head();
    if (head == null) {
      return Choice.NONE;
    }
    // A request's job can run on the target itself, which would then pass against itself.
    return request(head)
        .filter(choice -> !choice.is(head))
        .or(() -> mergeBase(head))
        .orElseGet(() -> candidate.dirty() ? walk(head, head) : beyond(head));
  }

  /** Rule 5, from the parent of {@code HEAD}. */
  public Choice beyond(Commit head) {
    List<String> parents = repository.parents(head);
    return parents.isEmpty()
        ? Choice.NONE
        : walk(head, revisions.needed(parents.get(0), "the parent of HEAD"));
  }

  /** A fresh CI clone has no records, so there they are fetched, once. */
  public void fetchRecords() {
    if (ci.isPresent() && !fetched) {
      fetched = true;
      records.fetch();
    }
  }

  private Optional<Choice> request(Commit head) {
    Optional<String> target = ci.targetBranch();
    String reason = "where the request leaves " + target.orElse("its target branch");
    Optional<String> given = ci.requestBase();
    if (given.isPresent()) {
      Commit base = revisions.needed(given.get(), reason);
      return Optional.of(Choice.of(repository.mergeBase(head, base).orElse(base), reason, true));
    }
    if (target.isEmpty()) {
      return Optional.empty();
    }
    Optional<Revisions.Branch> branch = revisions.branch(target.get());
    List<String> parents = repository.parents(head);
    // A request's own head can be a merge too: of the target into it.
    if (parents.size() == 2
        && ci.mayBeGitHubsMerge(head)
        && (ci.namesGitHubsMerge()
            || branch
                .filter(known -> repository.isAncestor(parents.get(1), known.tip()))
                .isEmpty())) {
      return Optional.of(Choice.of(revisions.needed(parents.get(0), reason), reason, true));
    }
    Commit base =
        branch
            .flatMap(known -> revisions.mergeBase(head, known))
            .orElseThrow(
                () ->
                    new Problem(
                        "The baseline is "
                            + reason
                            + ", and this clone does not show where that is. Fetch the branch: "
                            + revisions.fetchCommand(target.get())));
    return Optional.of(Choice.of(base, reason, true));
  }

  private Optional<Choice> mergeBase(Commit head) {
    String prefix = "refs/remotes/" + revisions.remote() + "/";
    Optional<String> declared =
        repository
            .target(prefix + "HEAD")
            .filter(ref -> ref.startsWith(prefix))
            .map(ref -> ref.substring(prefix.length()))
            .or(ci::defaultBranch);
    Optional<Revisions.Branch> main =
        Stream.concat(declared.stream(), Stream.of("main", "master"))
            .flatMap(name -> revisions.branch(name).stream())
            .findFirst();
    if (main.isEmpty() && repository.remote().isPresent()) {
      listener.warning(
          "This clone does not have the main branch, so a branch's earlier commits may go unjudged. Fetch it ("
              + revisions.fetchCommand(declared.orElse("main"))
              + "), or if it has another name run git remote set-head "
              + revisions.remote()
              + " --auto.");
    }
    return main.flatMap(
        branch ->
            revisions
                .mergeBase(head, branch)
                .filter(base -> !base.equals(head))
                .map(base -> Choice.of(base, "merge base with " + branch.name(), true)));
  }

  private Choice walk(Commit head, Commit start) {
    fetchRecords();
    Optional<RecordedCheck> check = records.nearestCheck(start.id());
    if (check.isPresent()) {
      return after(check.get());
    }
    // After a forced push, the earlier head is no part of this history.
    Optional<String> before =
        ci.headBeforePush()
            .filter(id -> !head.id().startsWith(id))
            .filter(
                id ->
                    repository.commit(id).isEmpty()
                        ? repository.isShallow()
                        : repository.isAncestor(id, head));
    if (before.isPresent()) {
      return Choice.of(
          revisions.needed(before.get(), "the head before this push"),
          "the head before this push; no check is recorded",
          true);
    }
    if (start.equals(head)) {
      return new Choice(
          new Baseline(head, "HEAD, since the tree has changes and no check is recorded", true),
          !repository.parents(head).isEmpty());
    }
    return Choice.of(start, "the parent of HEAD; no check is recorded", true);
  }

  private Choice after(RecordedCheck check) {
    String held = check.baseline();
    if (held == null || !(check.failed() || check.suspicious())) {
      return Choice.of(
          revisions.needed(check.commit(), "the last commit checked"),
          "the last commit checked",
          true);
    }
    String reason =
        "the baseline of "
            + check.commit().substring(0, 7)
            + ", whose check "
            + (check.failed() ? "failed" : "left a row undecided above the tolerance");
    return Choice.of(revisions.needed(held, reason), reason, true);
  }
}
