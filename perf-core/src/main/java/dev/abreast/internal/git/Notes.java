package dev.abreast.internal.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.abreast.internal.model.Commit;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Lines of text attached to commits, under one notes ref. Lines are only ever added. */
public final class Notes {
  private static final int TRIES = 50;

  /** The remote's notes as last fetched. They are kept apart, since ours may have diverged. */
  private static final String FETCHED = "refs/abreast/fetched";

  private final Repository repository;
  private final Git git;
  private final String ref;

  public Notes(Repository repository, String ref) {
    this.repository = repository;
    this.git = repository.git();
    this.ref = ref;
  }

  /** Each noted commit, with a way to read its lines: this clone's and the fetched ones. */
  public Map<String, Supplier<List<String>>> all() {
    Map<String, Set<String>> blobs = new HashMap<>();
    Stream.of(ref, FETCHED)
        .flatMap(name -> repository.id(name).stream())
        .distinct()
        .forEach(
            tip ->
                blobs(tip)
                    .forEach(
                        (commit, blob) ->
                            blobs.computeIfAbsent(commit, key -> new LinkedHashSet<>()).add(blob)));
    Map<String, Supplier<List<String>>> notes = new HashMap<>();
    blobs.forEach(
        (commit, ids) ->
            notes.put(
                commit, () -> ids.stream().flatMap(id -> text(id).lines()).distinct().toList()));
    return notes;
  }

  /**
   * Adds a line. Unlike {@code git notes append}, fast-import moves the ref only if nobody else has
   * meanwhile, and it needs no configured user.
   */
  public void append(Commit commit, String line) {
    Git.Answer answer;
    int tries = 0;
    do {
      Optional<String> tip = repository.id(ref);
      String earlier = tip.map(id -> blobs(id).get(commit.id())).map(this::text).orElse("");
      String note =
          (earlier.isEmpty() || earlier.endsWith("\n") ? earlier : earlier + "\n") + line + "\n";
      String stream =
          "commit "
              + ref
              + "\ncommitter Abreast <abreast@localhost> now\n"
              + data("Record a run of " + commit.shortId())
              + tip.map(id -> "from " + id + "\n").orElse("")
              + "N inline "
              + commit.id()
              + "\n"
              + data(note)
              + "done\n";
      answer = git.feed(stream, "fast-import", "--quiet", "--done", "--date-format=now");
    } while (!answer.ok() && ++tries < TRIES);
    git.must(answer, "fast-import");
  }

  /** Brings the remote's notes, and returns git's complaint if it cannot. */
  public Optional<String> fetch(String remote) {
    Git.Answer answer =
        git.attempt(
            "-c",
            "http.lowSpeedLimit=1",
            "-c",
            "http.lowSpeedTime=60",
            "fetch",
            "--no-tags",
            "--refmap=",
            "--no-recurse-submodules",
            "--no-write-fetch-head",
            "--end-of-options",
            remote,
            "+" + ref + ":" + FETCHED);
    if (!answer.ok()) {
      return answer.err().contains("couldn't find remote ref")
          ? Optional.empty()
          : Optional.of(answer.complaint());
    }
    String theirs = repository.id(FETCHED).orElseThrow();
    String ours = repository.id(ref).orElse("");
    if (ours.isEmpty() || git.attempt("merge-base", "--is-ancestor", ours, theirs).ok()) {
      // So that new lines extend the remote's. Losing a race here loses nothing, as both refs are
      // read.
      git.attempt("update-ref", ref, theirs, ours);
    }
    return Optional.empty();
  }

  private Map<String, String> blobs(String tip) {
    Map<String, String> blobs = new HashMap<>();
    for (String entry : git.names("ls-tree", "-r", "-z", tip)) {
      int tab = entry.indexOf('\t');
      blobs.put(
          entry.substring(tab + 1).replace("/", ""),
          entry.substring(entry.lastIndexOf(' ', tab) + 1, tab));
    }
    return blobs;
  }

  private String text(String blob) {
    return git.run("cat-file", "blob", blob);
  }

  private static String data(String text) {
    return "data " + text.getBytes(UTF_8).length + "\n" + text + "\n";
  }
}
