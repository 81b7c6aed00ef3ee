package dev.heaplab.object;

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
    STATICS
  }

  private static final int STACK_DEPTH = 64;

  private final Kind kind;
  private int[] refs = new int[STACK_DEPTH];
  private int size;

  Roots(Kind kind) {
    this.kind = kind;
  }

  public boolean isThreadRoots() {
    return kind != Kind.STATICS;
  }

  public int size() {
    return size;
  }

  /** Adds a root, and returns its index. */
  public int add(int ref) {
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
    return refs[index];
  }

  public void set(int index, int ref) {
    refs[index] = ref;
  }

  /** Replaces each root that is not null. */
  public void update(IntUnaryOperator visitor) {
    for (int i = 0; i < size; i++) {
      int index = kind == Kind.STACK ? size - 1 - i : i;
      if (refs[index] != Refs.NULL) {
        refs[index] = visitor.applyAsInt(refs[index]);
      }
    }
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
