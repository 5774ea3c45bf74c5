package dev.abreast.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.abreast.internal.model.Commit;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A real git repository for one test, which the user's git settings do not reach. */
public record TestRepo(Path directory) {
  /** Makes a repository whose branch is {@code main}, with more options for {@code git init}. */
  public static TestRepo init(Path directory, String... options) {
    TestRepo repo = in(directory);
    repo.git(concat(List.of("init", "--initial-branch=main", "--template="), options));
    return repo.shielded();
  }

  /** Makes a repository without a working tree, to serve as a remote. */
  public static TestRepo bare(Path directory) {
    TestRepo repo = in(directory);
    repo.git("init", "--bare", "--initial-branch=main", "--template=");
    repo.git("config", "receive.autogc", "false");
    repo.git("config", "core.hooksPath", "hooks");
    return repo;
  }

  /** Clones by URL, so that options such as {@code --depth} work as they do over a network. */
  public TestRepo cloneTo(Path target, String... options) {
    List<String> command = new ArrayList<>(List.of("clone", "--template="));
    command.addAll(List.of(options));
    git(concat(command, url(), target.toString()));
    return in(target).shielded();
  }

  public String url() {
    return directory.toUri().toString();
  }

  public TestRepo write(String file, String text) {
    try {
      Files.createDirectories(directory.resolve(file).getParent());
      Files.writeString(directory.resolve(file), text);
      return this;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Commits all that the tree holds, and returns the commit's id. */
  public String commit(String subject) {
    git("add", "--all");
    git("commit", "--allow-empty", "--message", subject);
    return head();
  }

  /** Commits a change to a source file. */
  public String change(String subject) {
    return write("src/Code.java", "// " + subject).commit(subject);
  }

  /**
   * Gives an empty repository many commits at once, each with its own tree. Returns them, oldest
   * first.
   */
  public List<Commit> commits(int count) {
    StringBuilder stream = new StringBuilder();
    for (int i = 0; i < count; i++) {
      stream.append(
          """
          commit refs/heads/main
          committer Test <test@example.com> %1$d +0000
          data <<END
          Change %2$d
          END
          M 100644 inline src/Code.java
          data <<END
          // %2$d
          END
          """
              .formatted(1_700_000_000 + i, i));
    }
    write(".git/stream", stream.toString())
        .shell("git fast-import --quiet <.git/stream && git reset --hard");
    List<String> ids = git("rev-list", "--reverse", "main").lines().toList();
    return IntStream.range(0, count).mapToObj(i -> new Commit(ids.get(i), "Change " + i)).toList();
  }

  public String head() {
    return git("rev-parse", "HEAD");
  }

  /** Runs a command that must work, and returns what it printed. */
  public String git(String... arguments) {
    return run(concat(List.of("git"), arguments));
  }

  /** Runs a line as a user would paste it. */
  public String shell(String line) {
    return run("sh", "-c", line);
  }

  private String run(String... command) {
    ProcessBuilder builder =
        new ProcessBuilder(command).directory(directory.toFile()).redirectErrorStream(true);
    Map<String, String> environment = builder.environment();
    environment
        .keySet()
        .removeIf(name -> name.startsWith("GIT_") || name.equals("XDG_CONFIG_HOME"));
    environment.put("HOME", directory.resolve("no-home").toString());
    environment.put("GIT_CONFIG_NOSYSTEM", "1");
    for (String role : List.of("AUTHOR", "COMMITTER")) {
      environment.put("GIT_" + role + "_NAME", "Test");
      environment.put("GIT_" + role + "_EMAIL", "test@example.com");
    }
    try {
      Process process = builder.start();
      process.getOutputStream().close();
      String output = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
      if (process.onExit().join().exitValue() != 0) {
        throw new AssertionError(String.join(" ", command) + " failed:\n" + output);
      }
      return output;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The product's git does read the user's settings, so the repository's own overrule them. */
  private TestRepo shielded() {
    try {
      String config = Files.readString(directory.resolve(".git/config"));
      return write(
          ".git/config",
          config
              + """
          [core]
            autocrlf = false
            excludesFile = .git/none
            attributesFile = .git/none
            hooksPath = .git/hooks
            fsmonitor = false
          [user]
            name =
            email =
            useConfigOnly = true
          [protocol "file"]
            allow = always
          [maintenance]
            auto = false
          """);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static TestRepo in(Path directory) {
    try {
      return new TestRepo(Files.createDirectories(directory).toRealPath());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String[] concat(List<String> first, String... rest) {
    return Stream.concat(first.stream(), Stream.of(rest)).toArray(String[]::new);
  }
}
