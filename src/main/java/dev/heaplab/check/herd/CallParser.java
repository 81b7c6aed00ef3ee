package dev.heaplab.check.herd;

import dev.heaplab.check.herd.CodeParser.Address;
import dev.heaplab.check.litmus.Instruction.Operand;
import dev.heaplab.check.litmus.Instruction.Order;
import dev.heaplab.check.litmus.Instruction.Perform;
import dev.heaplab.check.model.Action.Kind;
import dev.heaplab.heap.memory.Access;
import dev.heaplab.heap.memory.Ordering;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** Compiles the calls of C11's {@code stdatomic.h}. */
final class CallParser {
  static final String EXPLICIT = "_explicit";

  private static final String FENCE = "atomic_thread_fence";
  private static final Map<String, Kind> FUNCTIONS =
      Map.of(
          "atomic_load", Kind.LOAD,
          "atomic_store", Kind.STORE,
          "atomic_exchange", Kind.EXCHANGE,
          "atomic_fetch_add", Kind.FETCH_ADD,
          "atomic_fetch_sub", Kind.FETCH_SUB,
          "atomic_fetch_or", Kind.FETCH_OR,
          "atomic_fetch_and", Kind.FETCH_AND,
          "atomic_fetch_xor", Kind.FETCH_XOR,
          "atomic_compare_exchange_strong", Kind.CAS,
          "atomic_compare_exchange_weak", Kind.WEAK_CAS);

  private final Lexer lexer;
  private final ThreadBuilder thread;
  private final OrderingEdits edits;
  private final CodeParser code;

  CallParser(Lexer lexer, ThreadBuilder thread, OrderingEdits edits, CodeParser code) {
    this.lexer = lexer;
    this.thread = thread;
    this.edits = edits;
    this.code = code;
  }

  /** The rest of a call whose name has been read. Returns its result. */
  Operand call(Token name, boolean resultIsUsed) {
    String text = name.text();
    boolean explicit = text.endsWith(EXPLICIT);
    Kind kind =
        name.is(FENCE)
            ? Kind.FENCE
            : FUNCTIONS.get(explicit ? text.substring(0, text.length() - EXPLICIT.length()) : text);
    if (kind == null) {
      throw unknown(name);
    }
    if (resultIsUsed && !kind.reads()) {
      throw name.error(name.quoted() + " has no result");
    }
    lexer.expect("(");
    String site = thread.name + ":" + name.line() + ":" + name.column();
    if (kind == Kind.FENCE) {
      Order order = ordering(Access.FENCE, site);
      lexer.expect(")");
      thread.perform(name, Perform.fence(order, lexer.origin(name)));
      return Operand.ZERO;
    }
    Address address = code.address();
    if (kind.compares()) {
      return compareExchange(name, kind, address, site);
    }
    Operand value = Operand.ZERO;
    if (kind.mayWrite()) {
      lexer.expect(",");
      value = code.expression();
    }
    Order order = orderings(name, List.of(kind.access()), List.of(site)).getFirst();
    int found = thread.temporary();
    thread.perform(
        name,
        Perform.of(
            kind, address.location(), address.offset(), value, found, order, lexer.origin(name)));
    return Operand.in(found);
  }

  /** Loads the expected value from its location, and on failure stores there the value found. */
  private Operand compareExchange(Token name, Kind kind, Address address, String site) {
    lexer.expect(",");
    Address expected = code.address();
    lexer.expect(",");
    Operand value = code.expression();
    List<Order> orders =
        orderings(name, List.of(Access.CAS, Access.CAS_FAILURE), List.of(site, site + ".failure"));
    int found = thread.temporary();
    int swapped = thread.temporary();
    thread.perform(
        name,
        new Perform(
            kind,
            address.location(),
            address.offset(),
            code.load(name, expected),
            value,
            found,
            swapped,
            orders.getFirst(),
            orders.getLast(),
            lexer.origin(name)));
    int failed = thread.jumpIfZero(Operand.in(swapped));
    thread.copy(swapped, Operand.of(1));
    int done = thread.jump();
    thread.land(failed);
    code.store(name, expected, Operand.in(found));
    thread.copy(swapped, Operand.ZERO);
    thread.land(done);
    return Operand.in(swapped);
  }

  /** The end of a call. Without {@code _explicit}, its orderings are seq_cst. */
  private List<Order> orderings(Token name, List<Access> accesses, List<String> sites) {
    if (!name.text().endsWith(EXPLICIT)) {
      if (lexer.peek().is(",")) {
        throw lexer.peek().error("only " + name.text() + EXPLICIT + " takes an ordering");
      }
      edits.implicit(name, lexer.expect(")"), sites);
      return sites.stream().map(site -> new Order(Ordering.SEQ_CST, site)).toList();
    }
    Order[] orders = new Order[sites.size()];
    for (int i = 0; i < orders.length; i++) {
      if (!lexer.accept(",")) {
        throw lexer.peek().unexpected("\",\" and an ordering");
      }
      orders[i] = ordering(accesses.get(i), sites.get(i));
    }
    lexer.expect(")");
    return List.of(orders);
  }

  private Order ordering(Access access, String site) {
    Token word = lexer.next();
    if (!word.isWord()) {
      throw word.unexpected("an ordering");
    }
    List<Ordering> allowed = access.atomic();
    // In C, a relaxed fence is allowed and does nothing.
    Ordering ordering =
        Ordering.named(word.text())
            .map(
                named ->
                    access == Access.FENCE && named == Ordering.MONOTONIC
                        ? Ordering.NOT_ATOMIC
                        : named)
            .filter(allowed::contains)
            .orElseThrow(
                () ->
                    word.error(
                        "the ordering is %s, but here it must be one of %s"
                            .formatted(
                                word.quoted(),
                                allowed.stream()
                                    .map(OrderingEdits::spelling)
                                    .collect(Collectors.joining(", ")))));
    if (word.text().toLowerCase(Locale.ROOT).endsWith("consume")) {
      lexer.warn(word, word.quoted() + " was read as acquire, which is how compilers treat it");
    }
    edits.explicit(word, site, ordering);
    return new Order(ordering, site);
  }

  private static RuntimeException unknown(Token name) {
    if (Unsupported.constructAt(name.text()) != null) {
      return name.unexpected("a call");
    }
    return name.error(
        "the function %s is not supported; there are %s, each also with %s, and %s"
            .formatted(
                name.quoted(),
                FUNCTIONS.keySet().stream().sorted().collect(Collectors.joining(", ")),
                EXPLICIT,
                FENCE));
  }
}
