package dev.heaplab.check;

import dev.heaplab.check.Litmus.Operation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** An oracle for rc11 with no cleverness: every rf and co is tried against the paper's axioms. */
final class Rc11Axioms {
  private static final int INITIAL = -1;

  final Set<Map<String, Integer>> outcomes = new HashSet<>();
  boolean racy;

  private final List<Operation> ops = new ArrayList<>();
  private final List<Integer> threadOf = new ArrayList<>();
  private final int[] source;
  private final List<Integer> stores = new ArrayList<>();

  Rc11Axioms(List<List<Operation>> threads) {
    for (int thread = 0; thread < threads.size(); thread++) {
      for (Operation operation : threads.get(thread)) {
        ops.add(operation);
        threadOf.add(thread);
      }
    }
    source = new int[ops.size()];
    chooseSources(0);
  }

  private void chooseSources(int event) {
    if (event == ops.size()) {
      if (events().allMatch(e -> source[e] == INITIAL || writes(source[e]))) {
        chooseCoherence(0);
      }
      return;
    }
    for (int from = INITIAL; from < ops.size(); from++) {
      if (from == INITIAL
          || (reads(event) && ops.get(from).value() != null && sameLocation(from, event))) {
        source[event] = from;
        chooseSources(event + 1);
      }
    }
  }

  private void chooseCoherence(int event) {
    if (event == ops.size()) {
      judge();
    } else if (!writes(event)) {
      chooseCoherence(event + 1);
    } else {
      for (int place = 0; place <= stores.size(); place++) {
        if (place == stores.size() || sameLocation(stores.get(place), event)) {
          stores.add(place, event);
          chooseCoherence(event + 1);
          stores.remove(place);
        }
      }
    }
  }

  private void judge() {
    Relation sb = relation((a, b) -> a < b && threadOf.get(a).equals(threadOf.get(b)));
    Relation rf = relation((a, b) -> source[b] == a);
    Relation mo = relation((a, b) -> writes(a) && overwrites(b, a));
    Relation rb =
        relation(
            (a, b) -> reads(a) && !a.equals(b) && sameLocation(a, b) && overwrites(b, source[a]));
    Relation eco = rf.or(mo).or(rb).plus();
    // Atomicity, coherence within a thread, and no values out of thin air.
    if (eco.hasLoop() || sb.then(eco).hasLoop() || sb.or(rf).plus().hasLoop()) {
      return;
    }
    Relation id = only(_ -> true);
    Relation fence = only(e -> ops.get(e).location() == null);
    Relation atomic = only(e -> !is(e, "not_atomic"));
    Relation rs =
        only(this::writes)
            .then(id.or(sb.where(this::sameLocation)))
            .then(only(this::writes))
            .then(atomic)
            .then(id.or(rf.then(only(this::writes)).plus()));
    Relation sw =
        only(e -> is(e, "release", "acq_rel", "seq_cst"))
            .then(id.or(fence.then(sb)))
            .then(rs)
            .then(rf)
            .then(atomic)
            .then(id.or(sb.then(fence)))
            .then(only(e -> is(e, "acquire", "acq_rel", "seq_cst")));
    Relation hb = sb.or(sw).plus();
    Relation sbl = sb.where((a, b) -> !sameLocation(a, b));
    Relation scb = sb.or(sbl.then(hb).then(sbl)).or(hb.where(this::sameLocation)).or(mo).or(rb);
    Relation sc = only(e -> is(e, "seq_cst"));
    Relation scFence = sc.then(fence);
    Relation pscb = sc.or(scFence.then(hb)).then(scb).then(sc.or(hb.then(scFence)));
    Relation pscf = scFence.then(hb.or(hb.then(eco).then(hb))).then(scFence);
    if (!hb.then(id.or(eco)).hasLoop() && !pscb.or(pscf).plus().hasLoop()) {
      record(hb);
    }
  }

  private void record(Relation hb) {
    Map<String, Integer> state = new HashMap<>();
    for (int a = 0; a < ops.size(); a++) {
      if (reads(a)) {
        state.put(ops.get(a).register(), found(a));
        state.put(ops.get(a).location(), 0);
      }
      for (int b = 0; b < ops.size(); b++) {
        boolean conflict = a != b && sameLocation(a, b) && (writes(a) || writes(b));
        racy |= conflict && is(a, "not_atomic") && !hb.has(a, b) && !hb.has(b, a);
      }
    }
    stores.forEach(e -> state.put(ops.get(e).location(), ops.get(e).value().intValue()));
    outcomes.add(state);
  }

  private boolean overwrites(int store, int older) {
    return writes(store)
        && (older == INITIAL
            || (sameLocation(store, older) && stores.indexOf(older) < stores.indexOf(store)));
  }

  private int found(int event) {
    return source[event] == INITIAL ? 0 : ops.get(source[event]).value().intValue();
  }

  private boolean reads(int event) {
    return ops.get(event).register() != null;
  }

  private boolean writes(int event) {
    Operation op = ops.get(event);
    return op.value() != null && (op.expected() == null || op.expected() == found(event));
  }

  private boolean sameLocation(int a, int b) {
    return ops.get(a).location() != null && ops.get(a).location().equals(ops.get(b).location());
  }

  private boolean is(int event, String... orderings) {
    Operation op = ops.get(event);
    boolean failed = op.expected() != null && !writes(event);
    return List.of(orderings).contains((String) (failed ? op.failureOrdering() : op.ordering()));
  }

  private IntStream events() {
    return IntStream.range(0, ops.size());
  }

  private Relation only(IntPredicate member) {
    return relation((a, b) -> a.equals(b) && member.test(a));
  }

  private Relation relation(BiPredicate<Integer, Integer> related) {
    return new Relation(events().map(_ -> -1).toArray()).where(related);
  }

  /** A row of bits for each event. */
  private record Relation(int[] rows) {
    boolean has(int a, int b) {
      return (rows[a] >> b & 1) != 0;
    }

    boolean hasLoop() {
      return IntStream.range(0, rows.length).anyMatch(a -> has(a, a));
    }

    Relation where(BiPredicate<Integer, Integer> keep) {
      int[] result = new int[rows.length];
      for (int a = 0; a < rows.length; a++) {
        for (int b = 0; b < rows.length; b++) {
          result[a] |= has(a, b) && keep.test(a, b) ? 1 << b : 0;
        }
      }
      return new Relation(result);
    }

    Relation or(Relation other) {
      return new Relation(
          IntStream.range(0, rows.length).map(a -> rows[a] | other.rows[a]).toArray());
    }

    Relation then(Relation other) {
      int[] result = new int[rows.length];
      for (int a = 0; a < rows.length; a++) {
        for (int b = 0; b < rows.length; b++) {
          result[a] |= has(a, b) ? other.rows[b] : 0;
        }
      }
      return new Relation(result);
    }

    Relation plus() {
      Relation closure = this;
      for (int length = 1; length < rows.length; length *= 2) {
        closure = closure.or(closure.then(closure));
      }
      return closure;
    }
  }
}
