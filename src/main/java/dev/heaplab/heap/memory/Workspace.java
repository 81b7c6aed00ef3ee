package dev.heaplab.heap.memory;

import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/**
 * The memory that work on one heap takes beside the heap as it began: its growth, work lists,
 * remembered sets, roots and the verifier's tables. How much that is shows only as the work goes
 * on, so each block is borrowed when it is needed. Closing the workspace frees whatever is still
 * out.
 *
 * <p>It is ambient, since lists grow deep inside every collector. Code that runs outside any
 * workspace, as the checker's does, borrows from nobody.
 */
public final class Workspace implements AutoCloseable {
  /** Whoever keeps the budget. */
  public interface Lender {
    Lender UNLIMITED =
        new Lender() {
          @Override
          public void lend(long bytes) {}

          @Override
          public void takeBack(long bytes) {}
        };

    /** May wait, and refuses with a {@link WorkspaceSpentException}. */
    void lend(long bytes);

    void takeBack(long bytes);

    /** For a reader, who must be answered now. */
    default Lender withoutWaiting() {
      return this;
    }
  }

  private static final ScopedValue<Workspace> CURRENT = ScopedValue.newInstance();

  /** What all workspaces together may keep on the Java heap. */
  private static final long JAVA_HEAP_BYTES = Runtime.getRuntime().maxMemory() / 4;

  private static final AtomicLong JAVA_HEAP_IN_USE = new AtomicLong();

  private final Lender lender;
  private final Set<NativeMemory> blocks = ConcurrentHashMap.newKeySet();
  private final AtomicInteger disruptions = new AtomicInteger();
  private long javaHeapBytes;
  private long grownBytes;

  public Workspace(Lender lender) {
    this.lender = lender;
  }

  public Lender lender() {
    return lender;
  }

  /** Does work whose blocks come from this workspace. */
  public <T> T call(Supplier<T> work) {
    return ScopedValue.where(CURRENT, this).call(work::get);
  }

  /** A task for another thread, in this thread's workspace. */
  public static Runnable carry(Runnable task) {
    if (!CURRENT.isBound()) {
      return task;
    }
    ScopedValue.Carrier scope = ScopedValue.where(CURRENT, CURRENT.get());
    return () -> scope.run(task);
  }

  /** A zeroed block from this thread's workspace. Closing it gives it back. */
  public static NativeMemory borrow(long sizeBytes) {
    return CURRENT.isBound() ? CURRENT.get().allocate(sizeBytes) : new NativeMemory(sizeBytes);
  }

  private void lend(long bytes) {
    try {
      lender.lend(bytes);
    } catch (RuntimeException refusal) {
      disruptions.incrementAndGet();
      throw refusal;
    }
  }

  /** Says by how much the heap of this thread's workspace has outgrown its start, or refuses. */
  static void keepInHeap(long bytes) {
    if (CURRENT.isBound()) {
      CURRENT.get().setGrownBytes(bytes);
    }
  }

  private synchronized void setGrownBytes(long bytes) {
    if (bytes > grownBytes) {
      lend(bytes - grownBytes);
    } else if (bytes < grownBytes) {
      lender.takeBack(grownBytes - bytes);
    }
    grownBytes = bytes;
  }

  private NativeMemory allocate(long sizeBytes) {
    lend(sizeBytes);
    try {
      NativeMemory block = new NativeMemory(sizeBytes);
      block.onClose(
          () -> {
            blocks.remove(block);
            lender.takeBack(sizeBytes);
          });
      blocks.add(block);
      return block;
    } catch (OutOfMemoryError _) {
      lender.takeBack(sizeBytes);
      disruptions.incrementAndGet();
      throw new WorkspaceSpentException(
          "The machine has no memory left for work lists; lower heaplab.memory-budget");
    }
  }

  /** Does work that changes nothing in the heap, so that a refusal in its midst does no harm. */
  public static void onlyReading(Runnable work) {
    if (!CURRENT.isBound()) {
      work.run();
      return;
    }
    int before = CURRENT.get().disruptions.get();
    try {
      work.run();
    } finally {
      CURRENT.get().disruptions.set(before);
    }
  }

  /** Whether a refusal has cut off work that was changing the heap. */
  public boolean wasDisrupted() {
    return disruptions.get() > 0;
  }

  /** Says how much this thread's workspace keeps on the Java heap from now on, or refuses. */
  public static void keepOnJavaHeap(long bytes, String what) {
    if (CURRENT.isBound() && !CURRENT.get().setJavaHeapBytes(bytes)) {
      throw new WorkspaceSpentException(
          "%s need %d MiB of the Java heap, where all heaps together may keep %d MiB (a quarter of -Xmx)"
              .formatted(what, bytes >> 20, JAVA_HEAP_BYTES >> 20));
    }
  }

  /** Returns false, and changes nothing, if there is no room. */
  public synchronized boolean setJavaHeapBytes(long bytes) {
    long more = bytes - javaHeapBytes;
    if (JAVA_HEAP_IN_USE.addAndGet(more) > JAVA_HEAP_BYTES && more > 0) {
      JAVA_HEAP_IN_USE.addAndGet(-more);
      return false;
    }
    javaHeapBytes = bytes;
    return true;
  }

  /** No thread may be working in it. */
  @Override
  public void close() {
    List.copyOf(blocks).forEach(NativeMemory::close);
    setJavaHeapBytes(0);
    setGrownBytes(0);
  }
}
