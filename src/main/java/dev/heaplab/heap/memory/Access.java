package dev.heaplab.heap.memory;

import static dev.heaplab.heap.memory.Ordering.ACQUIRE;
import static dev.heaplab.heap.memory.Ordering.ACQ_REL;
import static dev.heaplab.heap.memory.Ordering.MONOTONIC;
import static dev.heaplab.heap.memory.Ordering.NOT_ATOMIC;
import static dev.heaplab.heap.memory.Ordering.RELEASE;
import static dev.heaplab.heap.memory.Ordering.SEQ_CST;
import static dev.heaplab.heap.memory.Ordering.UNORDERED;

import dev.heaplab.settings.InvalidSettingException;
import java.util.List;
import java.util.stream.Collectors;

/** The kinds of memory access, each with the orderings that LLVM allows for it. */
public enum Access {
  LOAD("a load", NOT_ATOMIC, UNORDERED, MONOTONIC, ACQUIRE, SEQ_CST),
  STORE("a store", NOT_ATOMIC, UNORDERED, MONOTONIC, RELEASE, SEQ_CST),
  CAS("a compare-and-swap", MONOTONIC, ACQUIRE, RELEASE, ACQ_REL, SEQ_CST),
  CAS_FAILURE("a failed compare-and-swap", MONOTONIC, ACQUIRE, SEQ_CST),
  FENCE("a fence", NOT_ATOMIC, ACQUIRE, RELEASE, ACQ_REL, SEQ_CST);

  private final String noun;

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable
  private final List<Ordering> legal;

  Access(String noun, Ordering... legal) {
    this.noun = noun;
    this.legal = List.of(legal);
  }

  /** The legal orderings, weakest first. */
  public List<Ordering> legal() {
    return legal;
  }

  /** The legal orderings that C has: an access is at least monotonic, and a fence may be absent. */
  public List<Ordering> atomic() {
    return legal.stream().filter(each -> this == FENCE || each.isAtLeast(MONOTONIC)).toList();
  }

  /** The API's name for an ordering of this access: an absent fence is {@code none}. */
  public String nameOf(Ordering ordering) {
    return this == FENCE && ordering == NOT_ATOMIC ? "none" : ordering.apiName();
  }

  /** Reads any of an ordering's {@linkplain Ordering#named names}, and a fence's {@code none}. */
  public Ordering parse(String field, String name) {
    if (this == FENCE && name.strip().equalsIgnoreCase("none")) {
      return NOT_ATOMIC;
    }
    return Ordering.named(name).filter(legal::contains).orElseThrow(() -> refusal(field, name));
  }

  /** Returns the ordering if it is legal for this access. */
  public Ordering require(String field, Ordering ordering) {
    if (!legal.contains(ordering)) {
      throw refusal(field, ordering.apiName());
    }
    return ordering;
  }

  InvalidSettingException refusal(String field, Object given) {
    String allowed = legal.stream().map(this::nameOf).collect(Collectors.joining(", "));
    return new InvalidSettingException(
        field, "is \"" + given + "\", but " + noun + " must be one of " + allowed);
  }
}
