package dev.heaplab.heap.object;

import dev.heaplab.heap.memory.IntList;
import java.util.Arrays;
import java.util.function.IntConsumer;
import java.util.function.IntUnaryOperator;

/** Refs that a mutator holds outside the heap. A collector that moves objects updates them. */
public final class Roots {
  /** Collectors visit roots in the order of these kinds. */
  public enum Kind {
    /** A thread's frames: visited from the top, and resolved conservatively where nothing moves. */
    STACK,
    /** A thread's named roots: as {@link #STACK}, but visited from the bottom. */
    HANDLES,
    /** Static fields: exact, and visited in declaration order. */
    STATICS,
    /**
     * As {@link #STATICS}, but only of old objects with slots, so a young collection needs none.
     */
    SETTLED,
    /** As {@link #STATICS}, but standing for the last references that a pause comes upon. */
    LATE
  }

  private static final int STACK_DEPTH = 64;

  /** A workload may root every object. Past so many, roots are off the Java heap. */
  private static final int MOST_ON_HEAP = 1 << 17;

  private final Kind kind;
  private final IntList rest = new IntList();
  private final IntList vacant = new IntList();
  private int[] refs = new int[STACK_DEPTH];
  private int size;

  Roots(Kind kind) {
    this.kind = kind;
  }

  public boolean isThreadRoots() {
    return kind == Kind.STACK || kind == Kind.HANDLES;
  }

  public boolean isSettled() {
    return kind == Kind.SETTLED;
  }

  public boolean isLate() {
    return kind == Kind.LATE;
  }

  public int size() {
    return size;
  }

  /** Adds a root, and returns its index. */
  public int add(int ref) {
    if (size >= MOST_ON_HEAP) {
      rest.push(ref);
      return size++;
    }
    if (size == refs.length) {
      refs = Arrays.copyOf(refs, size * 2);
    }
    return push(ref);
  }

  /**
   * As {@link #add} for a stack of at most {@value #STACK_DEPTH} roots, with no call to slow a
   * loop.
   */
  public int push(int ref) {
    refs[size] = ref;
    return size++;
  }

  public int pop() {
    return refs[--size];
  }

  public int top() {
    return refs[size - 1];
  }

  public int get(int index) {
    return index < refs.length ? refs[index] : rest.get(index - MOST_ON_HEAP);
  }

  public void set(int index, int ref) {
    if (index < refs.length) {
      refs[index] = ref;
    } else {
      rest.set(index - MOST_ON_HEAP, ref);
    }
  }

  /** As {@link #add}, but in the place that was last released, if there is one. */
  public int addInVacancy(int ref) {
    if (vacant.isEmpty()) {
      return add(ref);
    }
    int index = vacant.pop();
    set(index, ref);
    return index;
  }

  public void release(int index) {
    set(index, Refs.NULL);
    vacant.push(index);
  }

  void free() {
    rest.clear();
    vacant.clear();
  }

  /** Replaces each root that is not null. */
  public void update(IntUnaryOperator visitor) {
    update(0, 1, _ -> {}, visitor);
  }

  /** The same for one of so many equal slices. Each root is announced one visit before its own. */
  public void update(int slice, int slices, IntConsumer announce, IntUnaryOperator visitor) {
    int end = (int) ((slice + 1L) * size / slices);
    int next = nextSet((int) ((long) slice * size / slices), end);
    while (next < end) {
      int index = indexOf(next);
      next = nextSet(next + 1, end);
      if (next < end) {
        announce.accept(get(indexOf(next)));
      }
      set(index, visitor.applyAsInt(get(index)));
    }
  }

  /** The first turn in a range whose root is not null, or the range's end. */
  private int nextSet(int from, int end) {
    int turn = from;
    while (turn < end && get(indexOf(turn)) == Refs.NULL) {
      turn++;
    }
    return turn;
  }

  private int indexOf(int turn) {
    return kind == Kind.STACK ? size - 1 - turn : turn;
  }

  /** Visits each root that is not null. */
  public void forEach(IntConsumer visitor) {
    update(
        ref -> {
          visitor.accept(ref);
          return ref;
        });
  }
}
