package dev.abreast.internal.maven.build;

import static java.util.Objects.requireNonNull;

import dev.abreast.internal.check.Builder;
import dev.abreast.internal.git.Checkout;
import dev.abreast.internal.git.Repository;
import dev.abreast.internal.jmh.OwnJars;
import dev.abreast.internal.maven.nested.Modules;
import dev.abreast.internal.maven.nested.Order;
import dev.abreast.internal.maven.nested.Reactor;
import dev.abreast.internal.maven.nested.ReactorReader;
import dev.abreast.internal.model.Build;
import dev.abreast.internal.model.Commit;
import dev.abreast.internal.model.Listener;
import dev.abreast.internal.model.Problem;
import dev.abreast.internal.model.Roots;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.project.DependencyResolutionException;
import org.apache.maven.project.MavenProject;
import org.jspecify.annotations.Nullable;

/**
 * Builds both sides of the project that Maven is running in. Close it to free the cached builds.
 */
public final class MavenBuilder implements Builder, Closeable {
  private static final Build NOTHING = new Build(List.of(), Map.of(), Roots.NONE);

  private final MavenSession session;
  private final BuildSettings settings;
  private final @Nullable ReactorReader alreadyBuilt;
  private final Path scratch;
  private final Listener listener;
  private final NestedMaven maven;
  private final Path pom;
  private final @Nullable Repository repository;
  private final Path top;
  private final Map<Commit, Path> entries = new HashMap<>();
  private Outsiders outsiders = Outsiders.NONE;
  private @Nullable Reactor candidate;
  private boolean candidateIsCommit;
  private @Nullable BuildCache cache;

  /** Takes a reader of this session where it has built the candidate already. */
  public MavenBuilder(
      MavenSession session,
      BuildSettings settings,
      @Nullable ReactorReader alreadyBuilt,
      Path scratch,
      Listener listener) {
    this.session = session;
    this.settings = settings;
    this.alreadyBuilt = alreadyBuilt;
    this.scratch = scratch;
    this.listener = listener;
    this.maven = new NestedMaven(session, settings, listener);
    this.pom = Repository.real(session.getRequest().getPom().toPath());
    this.repository = Repository.find(requireNonNull(pom.getParent())).orElse(null);
    this.top = repository == null ? requireNonNull(pom.getParent()) : repository.top();
  }

  /** Whether the user chose some of the reactor's modules. */
  public static boolean isPartial(MavenSession session) {
    return session.getProjects().size() < session.getAllProjects().size();
  }

  @Override
  public Roots roots() {
    return new Roots(
        session.getAllProjects().stream().flatMap(Modules::sourceRoots).collect(Collectors.toSet()),
        session.getAllProjects().stream()
            .flatMap(Modules::resourceRoots)
            .collect(Collectors.toSet()));
  }

  @Override
  public Build candidate() throws IOException {
    List<MavenProject> withJmh = Modules.withJmh(session);
    if (withJmh.isEmpty()) {
      return NOTHING;
    }
    outsiders = repository == null ? Outsiders.NONE : Outsiders.find(session, repository, listener);
    try {
      if (alreadyBuilt != null && outsiders.poms().isEmpty()) {
        candidate = alreadyBuilt.read(top, withJmh);
      } else {
        Path reactor = outsiders.reactorFor(top, pom, scratch.resolve("reactor")).orElseThrow();
        candidate =
            maven.build(
                new NestedMaven.Job(
                    "candidate",
                    reactor,
                    List.of(),
                    order(top, List.of(), scratch.resolve("candidate"))));
      }
    } catch (NestedMaven.Failed | DependencyResolutionException e) {
      throw new Problem(
          "The working tree does not build:\n"
              + e.getMessage()
              + "\nMend that, or give its build what it needs with perf.buildArgs or perf.buildPhase.");
    }
    return Builds.of(candidate, Set.of(), "candidate", "Build that module too: add -am.", listener);
  }

  @Override
  public Build candidate(Commit commit) throws IOException {
    outsiders = Outsiders.find(session, requireNonNull(repository), listener);
    candidateIsCommit = true;
    candidate = cached(commit, Role.TO, upstreamOfBenchmarks()).orElse(null);
    return candidate == null
        ? NOTHING
        : Builds.of(candidate, Set.of(), Role.TO.name(commit), Role.TO.toAddModule(), listener);
  }

  @Override
  public Build baseline(Commit commit) throws IOException {
    Reactor built = requireNonNull(candidate);
    Role role = candidateIsCommit ? Role.FROM : Role.BASELINE;
    boolean builtHere = alreadyBuilt != null && outsiders.poms().isEmpty();
    Optional<Reactor> reactor =
        cached(commit, role, builtHere ? upstreamOfBenchmarks() : built.built());
    return reactor.isEmpty()
        ? NOTHING
        : Builds.of(
            reactor.get(), built.coordinates(), role.name(commit), role.toAddModule(), listener);
  }

  @Override
  public Optional<Path> besideBaseline(Commit commit) {
    return Optional.ofNullable(entries.get(commit));
  }

  @Override
  public boolean buildsAlike() {
    return settings.baselineArgs().isEmpty();
  }

  @Override
  public String adviceWithoutBenchmarks() {
    return new Advice(session, repository == null ? new Poms(List.of()) : Poms.in(repository))
        .withoutBenchmarks();
  }

  @Override
  public void close() throws IOException {
    if (cache != null) {
      cache.close();
    }
  }

  /**
   * A commit's build, which is empty where the project did not exist yet.
   *
   * @param wanted modules to build in any case: a benchmark that the commit lacks is tried on them
   */
  private Optional<Reactor> cached(Commit commit, Role role, List<String> wanted)
      throws IOException {
    if (cache == null) {
      cache =
          new BuildCache(
              Objects.requireNonNullElse(
                  settings.cacheDirectory(),
                  requireNonNull(repository).stateDirectory().resolve("builds")),
              settings.cacheBytes(),
              listener);
    }
    BuildCache.Entry entry = cache.open(commit, recipe(role, wanted));
    entries.put(commit, entry.directory());
    Optional<Reactor> reactor = cache.reuse(entry);
    if (reactor.isPresent()) {
      listener.fact("Build", "the " + role.name(commit) + "'s is cached");
    } else {
      reactor = checkOutAndBuild(commit, role, entry, wanted);
      cache.evict();
    }
    return reactor;
  }

  private Optional<Reactor> checkOutAndBuild(
      Commit commit, Role role, BuildCache.Entry entry, List<String> wanted) throws IOException {
    Repository source = requireNonNull(repository);
    Path checkout = entry.checkout();
    listener.progress("Checking out the " + role.name(commit));
    Checkout.create(source, commit.id(), checkout);
    Path oldPom = checkout.resolve(source.relative(pom));
    markRoot(checkout, oldPom);
    Optional<Path> reactor =
        outsiders.reactorFor(
            checkout, oldPom, oldPom.resolveSibling("target").resolve("abreast-reactor"));
    if (reactor.isEmpty()) {
      return Optional.empty();
    }
    try {
      return Optional.of(
          maven.build(
              new NestedMaven.Job(
                  role.name(commit),
                  reactor.get(),
                  role.arguments(settings),
                  order(checkout, wanted, entry.report()))));
    } catch (NestedMaven.Failed e) {
      throw role.doesNotBuild(commit, checkout, e);
    }
  }

  /**
   * Maven looks upwards for {@code .mvn}, and would find the candidate's if the checkout had none.
   */
  private void markRoot(Path checkout, Path oldPom) throws IOException {
    if (Stream.iterate(oldPom, path -> path.startsWith(checkout), Path::getParent)
        .noneMatch(path -> Files.isDirectory(path.resolve(".mvn")))) {
      File known = session.getRequest().getMultiModuleProjectDirectory();
      Path root = known == null ? top : Repository.real(known.toPath());
      Files.createDirectories(
          (root.startsWith(top) && pom.startsWith(root)
                  ? checkout.resolve(top.relativize(root))
                  : checkout)
              .resolve(".mvn"));
    }
  }

  private List<String> upstreamOfBenchmarks() {
    return Modules.withJmh(session).stream()
        .flatMap(
            project ->
                Stream.concat(
                    session.getProjectDependencyGraph().getUpstreamProjects(project, true).stream(),
                    Stream.of(project)))
        .map(project -> Modules.id(top, project))
        .distinct()
        .toList();
  }

  private Order order(Path root, List<String> alsoWanted, Path report) {
    return new Order(
        root.toString(), selected(), alsoWanted, settings.phase() == null, report.toString());
  }

  private List<String> selected() {
    boolean narrowed = isPartial(session) || !outsiders.poms().isEmpty();
    return narrowed
        ? session.getProjects().stream().map(project -> Modules.id(top, project)).toList()
        : List.of();
  }

  /** All but the commit that a cached build must match. */
  private List<String> recipe(Role role, List<String> wanted) {
    File plugin = OwnJars.of(MavenBuilder.class).toFile();
    Stream<Object> tools =
        Stream.of(
            pom,
            settings.phase() + "",
            System.getProperty("java.home"),
            Runtime.version(),
            session.getSystemProperties().getProperty("maven.home"),
            plugin.getName(),
            plugin.length(),
            new TreeSet<>(wanted),
            selected(),
            outsiders);
    return Stream.concat(
            tools.map(String::valueOf),
            maven.arguments(role.arguments(settings)).stream().filter(word -> !word.equals("-o")))
        .toList();
  }
}
