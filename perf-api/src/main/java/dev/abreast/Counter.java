package dev.abreast;

import java.lang.ref.WeakReference;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** A count of events that any thread may add to. Get one from {@link Stats#counter}. */
public final class Counter {
  private static final int SLOTS = 64;

  // A thread that owns a cell adds to it with no atomic instruction, which would cost several times
  // as much. Threads whose slot is taken share an adder.
  private final @Nullable Cell[] cells = new Cell[SLOTS];
  private final LongAdder shared = new LongAdder();

  Counter() {}

  /** Adds one. */
  public void increment() {
    add(1);
  }

  /** Adds an amount. */
  public void add(long amount) {
    if (!Stats.ON) {
      return;
    }
    Thread thread = Thread.currentThread();
    @SuppressWarnings("deprecation") // Its replacement came with Java 19.
    long id = thread.getId();
    int slot = (int) id & (SLOTS - 1);
    Cell cell = cells[slot];
    if (cell != null && cell.ownerId == id) {
      cell.add(amount);
      return;
    }
    if (cell == null || cell.isAbandoned()) {
      claim(slot, thread, id);
    }
    shared.add(amount);
  }

  /** Returns the sum so far. It is exact once the threads that add have finished or paused. */
  public synchronized long total() {
    long total = shared.sum();
    for (Cell cell : cells) {
      total += cell == null ? 0 : cell.value();
    }
    return total;
  }

  private synchronized void claim(int slot, Thread thread, long id) {
    Cell cell = cells[slot];
    if (cell == null || cell.isAbandoned()) {
      shared.add(cell == null ? 0 : cell.value());
      cells[slot] = new Cell(thread, id);
    }
  }

  private static final class Cell {
    // The count sits in the middle of an array so that no other cell shares its cache line.
    private static final int MIDDLE = 16;

    final long ownerId;
    private final WeakReference<Thread> owner;
    private final AtomicLongArray padded = new AtomicLongArray(2 * MIDDLE);

    Cell(Thread owner, long ownerId) {
      this.owner = new WeakReference<>(owner);
      this.ownerId = ownerId;
    }

    void add(long amount) {
      padded.lazySet(MIDDLE, value() + amount);
    }

    long value() {
      return padded.get(MIDDLE);
    }

    boolean isAbandoned() {
      Thread thread = owner.get();
      return thread == null || !thread.isAlive();
    }
  }
}
