package dev.heaplab.check;

import static dev.heaplab.check.RandomCProgram.NONE;

import dev.heaplab.check.RandomCProgram.Op;
import dev.heaplab.check.RandomCProgram.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;

/**
 * Arm's model by brute force, sharing nothing with the checker: guess what every load returns, try
 * every rf and co that fits, and keep the candidates that satisfy the axioms.
 */
final class ArmAxioms {
  /** Dependencies are masks of indexes in the thread. A fence has no location. */
  private record Access(
      int thread,
      int index,
      String location,
      boolean writes,
      int value,
      boolean acquire,
      boolean release,
      Op op,
      int address,
      int data,
      int control) {
    boolean reads() {
      return location != null && !writes;
    }

    boolean endsRmw() {
      return writes && op != Op.STORE;
    }

    boolean precedes(Access other) {
      return thread == other.thread && index < other.index;
    }

    boolean sameLocation(Access other) {
      return location != null && location.equals(other.location);
    }

    boolean in(int mask) {
      return (mask >> index & 1) != 0;
    }
  }

  /** One thread, run on one guess. */
  private static final class Path {
    final List<Access> accesses = new ArrayList<>();
    final Map<Integer, Integer> results = new HashMap<>();
    final int thread;
    final int[] values = new int[8];
    final int[] sources = new int[8];
    int guesses;
    int control;

    Path(int thread, List<Statement> code, int guesses) {
      this.thread = thread;
      this.guesses = guesses;
      for (int i = 0; i < code.size(); i++) {
        Statement s = code.get(i);
        control |= sourcesOf(s.guard());
        if (s.guard() == NONE || values[s.guard()] != 2) {
          run(s, i);
        }
      }
    }

    private void run(Statement s, int register) {
      int value = s.constant() ^ (s.data() == NONE ? 0 : values[s.data()]);
      if (s.op() == Op.FENCE || s.op() == Op.STORE) {
        add(
            s,
            s.op() == Op.FENCE ? null : s.location(),
            s.op() == Op.STORE,
            value,
            sourcesOf(s.data()));
        return;
      }
      Statement plain = new Statement(Op.STORE, "e" + thread, "relaxed", 0, NONE, NONE, NONE);
      Access lastExpected = localSource(accesses, plain.location(), accesses.size());
      int expected = lastExpected == null ? 0 : lastExpected.value;
      if (s.op() == Op.CAS) {
        control |= add(plain, plain.location(), false, expected, 0);
      }
      int found = guesses % RandomCProgram.VALUES;
      guesses /= RandomCProgram.VALUES;
      int load = add(s, s.location(), false, found, 0);
      if (s.op() != Op.LOAD && (s.op() != Op.CAS || found == expected)) {
        add(
            s,
            s.location(),
            true,
            s.op() == Op.FETCH_XOR ? found ^ value : value,
            sourcesOf(s.data()));
      }
      if (s.op() != Op.CAS) {
        values[register] = found;
        sources[register] = load;
        return;
      }
      control |= load;
      values[register] = found == expected ? 1 : 0;
      if (found != expected) {
        add(plain, plain.location(), true, found, load);
      }
    }

    /** Returns what the result of a load depends on. */
    private int add(Statement s, String location, boolean writes, int value, int data) {
      int index = accesses.size();
      Access source = localSource(accesses, location, index);
      accesses.add(
          new Access(
              thread,
              index,
              location,
              writes,
              value,
              s.ordering().startsWith("acq"),
              s.ordering().equals("release") || s.ordering().equals("acq_rel"),
              s.op(),
              location == null ? 0 : sourcesOf(s.address()),
              data,
              control));
      boolean fetched = source != null && source.op == Op.FETCH_XOR;
      results.put(index, 1 << index | (fetched ? results.get(source.index - 1) : 0));
      return results.get(index);
    }

    private int sourcesOf(int register) {
      return register == NONE ? 0 : sources[register];
    }
  }

  private final RandomCProgram program;
  private final Set<Map<String, Integer>> outcomes = new HashSet<>();
  private final List<Path> paths = new ArrayList<>();
  private final List<Access> all = new ArrayList<>();

  /** A store's place in co from 1, and for a load that of the store that it reads. */
  private final Map<Access, Integer> position = new HashMap<>();

  private ArmAxioms(RandomCProgram program) {
    this.program = program;
  }

  static Set<Map<String, Integer>> outcomes(RandomCProgram program) {
    ArmAxioms axioms = new ArmAxioms(program);
    axioms.choosePaths();
    return axioms.outcomes;
  }

  private void choosePaths() {
    if (paths.size() == program.threads().size()) {
      all.clear();
      paths.forEach(path -> all.addAll(path.accesses));
      if (all.stream().allMatch(a -> !a.reads() || a.value == 0 || !writersOf(a).isEmpty())) {
        place(
            all.stream().filter(a -> a.writes).toList(),
            all.stream().filter(Access::reads).toList());
      }
      return;
    }
    List<Statement> code = program.threads().get(paths.size());
    long loads = code.stream().filter(s -> s.op() != Op.STORE && s.op() != Op.FENCE).count();
    for (int guess = 0; guess < Math.pow(RandomCProgram.VALUES, (double) loads); guess++) {
      paths.add(new Path(paths.size(), code, guess));
      if (paths.getLast().guesses == 0) {
        choosePaths();
      }
      paths.removeLast();
    }
  }

  private List<Access> writersOf(Access load) {
    return all.stream()
        .filter(a -> a.writes && a.sameLocation(load) && a.value == load.value)
        .toList();
  }

  private void place(List<Access> stores, List<Access> loads) {
    if (stores.isEmpty() && loads.isEmpty()) {
      judge();
      return;
    }
    Access next = stores.isEmpty() ? loads.getFirst() : stores.getFirst();
    List<Integer> options = new ArrayList<>();
    if (next.writes) {
      List<Access> rivals = all.stream().filter(a -> a.writes && a.sameLocation(next)).toList();
      for (int i = 1; i <= rivals.size(); i++) {
        options.add(i);
      }
      rivals.forEach(rival -> options.remove(position.get(rival)));
    } else {
      writersOf(next).forEach(store -> options.add(position.get(store)));
      options.addAll(next.value == 0 ? List.of(0) : List.of());
    }
    for (int option : options) {
      position.put(next, option);
      if (position.keySet().stream().noneMatch(a -> a.precedes(next) && communicates(next, a))) {
        place(
            next.writes ? stores.subList(1, stores.size()) : stores,
            next.writes ? loads : loads.subList(1, loads.size()));
      }
    }
    position.remove(next);
  }

  private void judge() {
    boolean atomic =
        all.stream()
            .filter(Access::endsRmw)
            .allMatch(a -> position.get(a) == position.get(own(a).get(a.index - 1)) + 1);
    if (atomic
        && acyclic((a, b) -> communicates(a, b) || (a.precedes(b) && a.sameLocation(b)))
        && acyclic((a, b) -> a.thread == b.thread ? locallyOrdered(a, b) : communicates(a, b))) {
      Map<String, Integer> state = new HashMap<>();
      for (String location : program.locations()) {
        state.put(
            location,
            all.stream()
                .filter(a -> a.writes && a.location.equals(location))
                .max((a, b) -> position.get(a) - position.get(b))
                .map(Access::value)
                .orElse(0));
      }
      for (Path path : paths) {
        for (int i = 0; i < program.threads().get(path.thread).size(); i++) {
          state.put(path.thread + ":r" + i, path.values[i]);
        }
      }
      outcomes.add(state);
    }
  }

  /** rf, co or fr. */
  private boolean communicates(Access a, Access b) {
    if (!a.sameLocation(b)) {
      return false;
    }
    int order = position.get(a).compareTo(position.get(b));
    return b.writes ? order < 0 : a.writes && order == 0;
  }

  private boolean locallyOrdered(Access a, Access b) {
    if (!a.precedes(b) || a.location == null || b.location == null) {
      return false;
    }
    List<Access> between = own(a).subList(a.index + 1, b.index);
    Access source = b.reads() ? localSource(own(b), b.location, b.index) : null;
    return between.stream().anyMatch(f -> f.location == null && (f.release || a.reads()))
        || (a.reads() && a.acquire)
        || (b.writes && b.release)
        || (a.writes && a.release && b.reads() && b.acquire)
        || (a.endsRmw() && a.acquire && a.release)
        || (b.writes && a.sameLocation(b))
        || a.in(b.address)
        || (b.writes && a.in(b.data | b.control))
        || (b.writes && between.stream().anyMatch(c -> a.in(c.address)))
        || (source != null && a.in(source.address | source.data))
        || (source != null && b.acquire && source.endsRmw() && a.index == source.index - 1);
  }

  private List<Access> own(Access access) {
    return paths.get(access.thread).accesses;
  }

  private static Access localSource(List<Access> thread, String location, int before) {
    return thread.subList(0, before).reversed().stream()
        .filter(a -> a.writes && a.location.equals(location))
        .findFirst()
        .orElse(null);
  }

  private boolean acyclic(BiPredicate<Access, Access> edge) {
    List<Access> left = new ArrayList<>(all);
    while (!left.isEmpty()) {
      List<Access> before = List.copyOf(left);
      if (!left.removeIf(b -> before.stream().noneMatch(a -> edge.test(a, b)))) {
        return false;
      }
    }
    return true;
  }
}
