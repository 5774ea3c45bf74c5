package dev.abreast.samples;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A small tracing profiler: it times every call, in a call tree for each thread. */
final class TracingProfiler {
  private final ThreadLocal<Trace> traces = ThreadLocal.withInitial(Trace::new);

  /** Notes that the current thread has entered the method with this number. */
  void enter(int method) {
    Trace trace = traces.get();
    trace.current = trace.current.callee(method);
    trace.current.enteredAt = System.nanoTime();
  }

  /** Ends the innermost call, and returns the nanoseconds of all calls so far along its path. */
  long exit() {
    Trace trace = traces.get();
    Node node = trace.current;
    if (node.caller == null) {
      throw new IllegalStateException("exit() was called more often than enter()");
    }
    node.nanos += System.nanoTime() - node.enteredAt;
    trace.current = node.caller;
    return node.nanos;
  }

  private static final class Trace {
    Node current = new Node(-1, null);
  }

  private static final class Node {
    final int method;
    final @Nullable Node caller;
    final List<Node> callees = new ArrayList<>();
    long enteredAt;
    long nanos;

    Node(int method, @Nullable Node caller) {
      this.method = method;
      this.caller = caller;
    }

    Node callee(int wanted) {
      for (int i = 0; i < callees.size(); i++) {
        Node callee = callees.get(i);
        if (callee.method == wanted) {
          return callee;
        }
      }
      Node added = new Node(wanted, this);
      callees.add(added);
      return added;
    }
  }
}
