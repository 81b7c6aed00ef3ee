package dev.heaplab.check;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * A small C program with dependencies of every kind. Statement n of a thread assigns register n,
 * and every value stays below {@link #VALUES}.
 */
record RandomCProgram(List<List<Statement>> threads) {
  static final int VALUES = 4;
  static final int NONE = -1;

  enum Op {
    LOAD,
    STORE,
    EXCHANGE,
    FETCH_XOR,
    CAS,
    FENCE
  }

  /** {@code guard}, {@code address} and {@code data} are earlier registers, or {@link #NONE}. */
  record Statement(
      Op op, String location, String ordering, int constant, int guard, int address, int data) {}

  static RandomCProgram of(Random random) {
    int count = random.nextInt(4) == 0 ? 3 : 2;
    List<List<Statement>> threads = new ArrayList<>();
    for (int thread = 0; thread < count; thread++) {
      List<Statement> statements = new ArrayList<>();
      for (int left = count == 3 ? 2 : 3 + random.nextInt(2); left > 0; left--) {
        statements.add(statement(random, statements, left == 1, thread));
      }
      threads.add(statements);
    }
    return new RandomCProgram(threads);
  }

  /** Threads tend to start by loading what the one before ends by storing, as in load buffering. */
  private static Statement statement(
      Random random, List<Statement> before, boolean last, int thread) {
    Op op = Op.values()[random.nextInt(Op.values().length)];
    int location = random.nextInt(3);
    if ((before.isEmpty() || last) && random.nextInt(4) > 0) {
      op = last ? Op.STORE : Op.LOAD;
      location = (thread + (last ? 1 : 0)) % 2;
    }
    List<String> stronger =
        switch (op) {
          case LOAD -> List.of("acquire");
          case STORE -> List.of("release");
          default -> List.of("acquire", "release", "acq_rel");
        };
    return new Statement(
        op,
        List.of("x", "y", "z").get(location),
        op == Op.FENCE || random.nextInt(4) == 0
            ? stronger.get(random.nextInt(stronger.size()))
            : "relaxed",
        1 + random.nextInt(VALUES - 1),
        earlier(random, before, 8),
        earlier(random, before, 6),
        earlier(random, before, 2));
  }

  private static int earlier(Random random, List<Statement> before, int oneIn) {
    return before.isEmpty() || random.nextInt(oneIn) > 0 ? NONE : random.nextInt(before.size());
  }

  /** Those that some thread accesses. */
  List<String> locations() {
    return threads.stream()
        .flatMap(List::stream)
        .filter(statement -> statement.op != Op.FENCE)
        .map(Statement::location)
        .distinct()
        .toList();
  }

  String source() {
    StringBuilder text = new StringBuilder("C random\n{}\n");
    StringBuilder observed = new StringBuilder();
    locations().forEach(location -> observed.append(" ").append(location).append(";"));
    for (int thread = 0; thread < threads.size(); thread++) {
      text.append("P%d(int* x, int* y, int* z, int* e%d) {\n".formatted(thread, thread));
      for (int i = 0; i < threads.get(thread).size(); i++) {
        text.append("  int r%d; %s\n".formatted(i, line(threads.get(thread).get(i), thread, i)));
        observed.append(" %d:r%d;".formatted(thread, i));
      }
      text.append("}\n");
    }
    return text + "locations [" + observed + "]\nforall true\n";
  }

  private static String line(Statement s, int thread, int register) {
    String at = s.location + (s.address == NONE ? "" : " + (r" + s.address + " & 0)");
    String value = s.constant + (s.data == NONE ? "" : " ^ r" + s.data);
    String call =
        switch (s.op) {
          case LOAD -> "load_explicit(" + at + ", %s)";
          case STORE -> "store_explicit(" + at + ", " + value + ", %s)";
          case EXCHANGE -> "exchange_explicit(" + at + ", " + value + ", %s)";
          case FETCH_XOR -> "fetch_xor_explicit(" + at + ", " + value + ", %s)";
          case CAS ->
              "compare_exchange_strong_explicit("
                  + at
                  + ", e"
                  + thread
                  + ", "
                  + value
                  + ", %s, relaxed)";
          case FENCE -> "thread_fence(%s)";
        };
    return (s.guard == NONE ? "" : "if (r" + s.guard + " != 2) ")
        + (s.op == Op.STORE || s.op == Op.FENCE ? "" : "r" + register + " = ")
        + "atomic_"
        + call.formatted(s.ordering)
        + ";";
  }
}
