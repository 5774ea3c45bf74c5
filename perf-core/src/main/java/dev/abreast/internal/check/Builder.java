package dev.abreast.internal.check;

import dev.abreast.internal.model.Build;
import dev.abreast.internal.model.Commit;
import dev.abreast.internal.model.Roots;
import java.io.IOException;

/** Builds the two sides. The core does not know with what. */
public interface Builder {
  /** The roots that are known before anything is built. */
  Roots roots();

  Build candidate() throws IOException;

  /** Builds a commit as the candidate, in place of the working tree, which need not build. */
  Build candidate(Commit commit) throws IOException;

  /** Builds a commit. The candidate has been built by then. */
  Build baseline(Commit commit) throws IOException;

  /** Whether the same files give the same build on both sides. */
  boolean buildsAlike();

  /** What to do when the candidate has no benchmarks. */
  String adviceWithoutBenchmarks();
}
