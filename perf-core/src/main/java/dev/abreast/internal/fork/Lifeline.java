package dev.abreast.internal.fork;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/**
 * Ends this JVM when the process that started it is gone, however that died: the parent holds our
 * standard input open and never writes to it.
 */
public final class Lifeline {
  public static final String THREAD = "abreast-lifeline";

  private static volatile boolean leaving;

  private Lifeline() {}

  public static void hold() {
    System.setIn(InputStream.nullInputStream());
    Thread watcher = new Thread(Lifeline::watch, THREAD);
    watcher.setDaemon(true);
    watcher.start();
  }

  /** Says that this JVM is about to exit by itself, and may run its shutdown hooks. */
  static void leave() {
    leaving = true;
  }

  private static void watch() {
    try {
      new FileInputStream(FileDescriptor.in).transferTo(OutputStream.nullOutputStream());
    } catch (IOException closed) {
      // A broken pipe says the same as its end.
    }
    if (!leaving) {
      try {
        ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
      } finally {
        Runtime.getRuntime().halt(1);
      }
    }
  }
}
