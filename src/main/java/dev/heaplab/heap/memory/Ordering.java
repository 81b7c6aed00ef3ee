package dev.heaplab.heap.memory;

import dev.heaplab.settings.Spelling;
import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * LLVM's atomic orderings, with their bitcode numbers. At a fence, {@link #NOT_ATOMIC} is no fence.
 */
public enum Ordering {
  NOT_ATOMIC(0),
  UNORDERED(1),
  MONOTONIC(2),
  ACQUIRE(3),
  RELEASE(4),
  ACQ_REL(5),
  SEQ_CST(6);

  private static final Pattern QUALIFIER =
      Pattern.compile(
          "^((std::)?memory_order(_|::)|__atomic_|(((std|core)::sync::)?atomic::)?ordering::)");

  private final int code;

  Ordering(int code) {
    this.code = code;
  }

  /** The ordering with this bitcode number, if there is one. */
  public static Optional<Ordering> ofCode(long code) {
    return Arrays.stream(values()).filter(ordering -> ordering.code == code).findFirst();
  }

  /**
   * Reads LLVM's name, or C's, C++'s, GCC's or Rust's: {@code memory_order_relaxed}, {@code
   * __ATOMIC_ACQUIRE}, {@code Ordering::AcqRel}, {@code SeqCst}. Letter case does not matter, nor
   * {@code -} for {@code _}. C's {@code consume} is acquire, as compilers make it.
   */
  public static Optional<Ordering> named(String name) {
    String spelt = Spelling.canonical(name);
    return Optional.ofNullable(
        switch (QUALIFIER.matcher(spelt).replaceFirst("")) {
          case "not_atomic", "notatomic" -> NOT_ATOMIC;
          case "unordered" -> UNORDERED;
          case "monotonic", "relaxed" -> MONOTONIC;
          case "acquire", "consume" -> ACQUIRE;
          case "release" -> RELEASE;
          case "acq_rel", "acqrel" -> ACQ_REL;
          case "seq_cst", "seqcst" -> SEQ_CST;
          default -> null;
        });
  }

  /** Decodes as LLVM's bitcode reader does: an unknown number is the strongest ordering. */
  public static Ordering decode(long code) {
    return ofCode(code).orElse(SEQ_CST);
  }

  public int code() {
    return code;
  }

  /** The name in requests and responses. */
  public String apiName() {
    return Spelling.of(this);
  }

  /** The keyword in LLVM IR, where an ordinary access has none. */
  public String irSpelling() {
    return this == NOT_ATOMIC ? "" : apiName();
  }

  public boolean acquires() {
    return this == ACQUIRE || this == ACQ_REL || this == SEQ_CST;
  }

  public boolean releases() {
    return this == RELEASE || this == ACQ_REL || this == SEQ_CST;
  }

  /** The lattice order, in which acquire and release cannot be compared. */
  public boolean isAtLeast(Ordering other) {
    return code >= other.code && !(this == RELEASE && other == ACQUIRE);
  }

  /** The strongest ordering for a failed compare-and-swap that succeeds with this one. */
  public Ordering strongestFailure() {
    return switch (this) {
      case MONOTONIC, RELEASE -> MONOTONIC;
      case ACQUIRE, ACQ_REL -> ACQUIRE;
      case SEQ_CST -> SEQ_CST;
      case NOT_ATOMIC, UNORDERED ->
          throw new IllegalStateException("a compare-and-swap cannot be " + apiName());
    };
  }
}
