package dev.heaplab.check.minimize;

import dev.heaplab.check.model.Action.Kind;
import dev.heaplab.check.model.MemoryModel;
import dev.heaplab.heap.memory.Access;
import dev.heaplab.heap.memory.Ordering;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The standard mappings from C11, which are the ones that the processors' models assume. */
enum Processor {
  ARM(MemoryModel.AARCH64) {
    @Override
    String instruction(Kind kind, Ordering ordering, Ordering failure) {
      String suffix =
          (ordering.acquires() || failure.acquires() ? "a" : "") + (ordering.releases() ? "l" : "");
      return switch (kind) {
        case LOAD -> ordering.acquires() ? "ldar" : "ldr";
        case STORE -> ordering.releases() ? "stlr" : "str";
        case CAS, WEAK_CAS -> "cas" + suffix;
        case EXCHANGE -> "swp" + suffix;
        case FETCH_ADD, FETCH_SUB -> "ldadd" + suffix;
        case FETCH_OR -> "ldset" + suffix;
        case FETCH_AND -> "ldclr" + suffix;
        case FETCH_XOR -> "ldeor" + suffix;
        case FENCE -> ordering.releases() ? "dmb ish" : ordering.acquires() ? "dmb ishld" : NONE;
      };
    }
  },

  X86(MemoryModel.TSO) {
    @Override
    String instruction(Kind kind, Ordering ordering, Ordering failure) {
      return switch (kind) {
        case LOAD -> "mov";
        case STORE -> ordering == Ordering.SEQ_CST ? "xchg" : "mov";
        case EXCHANGE -> "xchg";
        case FETCH_ADD, FETCH_SUB -> "lock xadd";
        case CAS, WEAK_CAS, FETCH_OR, FETCH_AND, FETCH_XOR -> "lock cmpxchg";
        case FENCE -> ordering == Ordering.SEQ_CST ? "mfence" : NONE;
      };
    }
  };

  private static final String NONE = "none";

  final MemoryModel model;

  Processor(MemoryModel model) {
    this.model = model;
  }

  static @Nullable Processor judgedBy(MemoryModel model) {
    return model == ARM.model ? ARM : model == X86.model ? X86 : null;
  }

  /** Both sites of a compare-and-swap give its one instruction. */
  String instruction(Knob knob, Map<String, Ordering> orderings) {
    Ordering own = knob.in(orderings);
    Ordering twin = knob.twin() == null ? own : orderings.getOrDefault(knob.twin(), own);
    return knob.access() == Access.CAS_FAILURE
        ? instruction(knob.kind(), twin, own)
        : instruction(knob.kind(), own, twin);
  }

  abstract String instruction(Kind kind, Ordering ordering, Ordering failure);
}
