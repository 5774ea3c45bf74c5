package dev.abreast.internal.measure;

/** Starts forks of one case on one side. */
public interface Launcher {
  /** Returns at once, while the JVM starts. */
  Fork start() throws ForkFailed;
}
