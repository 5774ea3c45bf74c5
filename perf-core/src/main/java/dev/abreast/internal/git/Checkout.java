package dev.abreast.internal.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.abreast.internal.model.Problem;
import dev.abreast.internal.model.Shell;
import dev.abreast.internal.model.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Makes a scratch clone at one commit. It has the history and tags, for builds that read them, and
 * borrows the objects. It is not a linked worktree, so a build that installs hooks or sets config
 * cannot touch the user's clone.
 */
public final class Checkout {
  private static final String SUBMODULE_MODE = "160000";

  private Checkout() {}

  /** The directory must be empty or absent. */
  public static void create(Repository source, String commit, Path directory) throws IOException {
    Files.createDirectories(directory);
    Git from = source.git();
    Git clone = new Git(directory);
    clone.run(
        "init",
        "--quiet",
        "--template=",
        "--object-format=" + from.run("rev-parse", "--show-object-format").strip());
    Path gitDirectory = directory.resolve(".git");
    Path alternates =
        Files.createDirectories(gitDirectory.resolve("objects/info")).resolve("alternates");
    Files.writeString(alternates, source.commonDirectory().resolve("objects") + "\n");
    if (source.isShallow()) {
      Files.copy(source.commonDirectory().resolve("shallow"), gitDirectory.resolve("shallow"));
    }
    if (from.attempt("config", "--get-regexp", "^remote\\..*\\.promisor$").ok()) {
      // A partial clone fetches a file when it first needs it, and the scratch clone cannot.
      String nothing = from.run("hash-object", "-t", "tree", "--stdin").strip();
      from.run("diff-tree", "-r", "--numstat", nothing, commit);
    }
    // Line ends must be as in the user's tree, or every resource would differ.
    for (String key : List.of("core.autocrlf", "core.eol", "remote.origin.url")) {
      from.attempt("config", "--get", key)
          .line()
          .ifPresent(value -> clone.run("config", key, value));
    }
    clone.run("config", "core.longpaths", "true");
    String tags = from.run("for-each-ref", "--format=create %(refname) %(objectname)", "refs/tags");
    clone.must(clone.feed(tags.getBytes(UTF_8), "update-ref", "--stdin"), "update-ref");
    clone.run(
        "-c",
        "core.hooksPath=" + gitDirectory.resolve("hooks"),
        "checkout",
        "--quiet",
        "--detach",
        commit);
    // git can leave out a file whose content it lacks, and still report success.
    List<String> missing = clone.names("ls-files", "-z", "--deleted");
    if (!missing.isEmpty()) {
      throw new Problem(
          "The checkout of "
              + commit
              + " lacks "
              + Words.some(missing)
              + ". Check the clone with git fsck, or clone it again.");
    }
    for (String entry : clone.names("ls-files", "-z", "--stage")) {
      if (entry.startsWith(SUBMODULE_MODE)) {
        addSubmodule(
            source, entry.split(" ", -1)[1], entry.substring(entry.indexOf('\t') + 1), directory);
      }
    }
  }

  /** A submodule that the user has not checked out stays empty on both sides. */
  private static void addSubmodule(Repository source, String commit, String path, Path directory)
      throws IOException {
    Path usersCopy = source.top().resolve(path);
    if (Files.exists(usersCopy.resolve(".git"))) {
      Repository submodule = Repository.open(usersCopy);
      if (submodule.commit(commit).isEmpty()) {
        throw new Problem(
            "The baseline needs commit "
                + commit
                + " of the submodule "
                + path
                + ", which this clone lacks. Fetch it: git -C "
                + Shell.quote(path)
                + " fetch origin "
                + commit);
      }
      create(submodule, commit, directory.resolve(path));
    }
  }
}
