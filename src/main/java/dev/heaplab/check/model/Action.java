package dev.heaplab.check.model;

import dev.heaplab.memory.Ordering;
import dev.heaplab.memory.Site;
import org.jspecify.annotations.Nullable;

/**
 * What a thread asks of memory. Only a compare-and-swap uses {@code expected} and {@code failure},
 * and only the engine's code has sites.
 */
public record Action(Kind kind, long address, int expected, int value, Mode mode, Mode failure) {
  /** The operations, named as the API names them. */
  public enum Kind {
    LOAD,
    STORE,
    CAS,
    FENCE
  }

  /** An ordering, and the site that chose it. */
  public record Mode(Ordering ordering, @Nullable Site site) {}

  public static Action load(long address, Mode mode) {
    return new Action(Kind.LOAD, address, 0, 0, mode, mode);
  }

  public static Action store(long address, int value, Mode mode) {
    return new Action(Kind.STORE, address, 0, value, mode, mode);
  }

  public static Action cas(long address, int expected, int value, Mode success, Mode failure) {
    return new Action(Kind.CAS, address, expected, value, success, failure);
  }

  public static Action fence(Mode mode) {
    return new Action(Kind.FENCE, -1, 0, 0, mode, mode);
  }

  public boolean reads() {
    return kind == Kind.LOAD || kind == Kind.CAS;
  }

  public boolean mayWrite() {
    return kind == Kind.STORE || kind == Kind.CAS;
  }
}
