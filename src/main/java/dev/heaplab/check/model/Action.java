package dev.heaplab.check.model;

import dev.heaplab.heap.memory.Access;
import dev.heaplab.heap.memory.Ordering;
import dev.heaplab.heap.memory.Site;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What a thread asks of memory. Only a compare-and-swap uses {@code expected} and {@code failure}.
 *
 * @param value what is stored, or the operand of a fetch-and-op
 */
public record Action(Kind kind, long address, int expected, int value, Mode mode, Mode failure) {
  /** The operations, named as the API names them. */
  public enum Kind {
    LOAD,
    STORE,
    CAS,
    /** A compare-and-swap that may fail although it finds what it expects. */
    WEAK_CAS,
    EXCHANGE,
    FETCH_ADD,
    FETCH_SUB,
    FETCH_OR,
    FETCH_AND,
    FETCH_XOR,
    FENCE;

    public String apiName() {
      return this == WEAK_CAS ? "cas" : name().toLowerCase(Locale.ROOT);
    }

    public boolean reads() {
      return this != STORE && this != FENCE;
    }

    public boolean mayWrite() {
      return this != LOAD && this != FENCE;
    }

    public boolean compares() {
      return this == CAS || this == WEAK_CAS;
    }

    /** Every read-modify-write takes the orderings that a compare-and-swap does. */
    public Access access() {
      return switch (this) {
        case LOAD -> Access.LOAD;
        case STORE -> Access.STORE;
        case FENCE -> Access.FENCE;
        default -> Access.CAS;
      };
    }

    /** What it writes, given what it found and its operand. */
    public int stored(int found, int value) {
      return switch (this) {
        case FETCH_ADD -> found + value;
        case FETCH_SUB -> found - value;
        case FETCH_OR -> found | value;
        case FETCH_AND -> found & value;
        case FETCH_XOR -> found ^ value;
        default -> value;
      };
    }

    /** Whether the value stored is computed from the value found. */
    public boolean isFetchOp() {
      return reads() && mayWrite() && !compares() && this != EXCHANGE;
    }
  }

  /** An ordering, and where it was chosen: at a site of the engine, or in a user's text. */
  public record Mode(Ordering ordering, @Nullable Site site, @Nullable Origin origin) {
    public Mode(Ordering ordering, @Nullable Site site) {
      this(ordering, site, null);
    }
  }

  /** A place in a user's text, counted from 1, and the line that it is on. */
  public record Origin(int line, int column, String text) {}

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
    return kind.reads();
  }

  public boolean mayWrite() {
    return kind.mayWrite();
  }

  boolean writesOnFinding(int found) {
    return mayWrite() && (!kind.compares() || found == expected);
  }

  int valueWrittenOver(int found) {
    return kind.stored(found, value);
  }
}
