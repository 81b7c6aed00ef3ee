package dev.heaplab.check.herd;

import dev.heaplab.check.litmus.Instruction;
import dev.heaplab.check.litmus.Instruction.Operand;
import dev.heaplab.check.litmus.Instruction.Order;
import dev.heaplab.check.litmus.Instruction.Perform;
import dev.heaplab.check.litmus.Operator;
import dev.heaplab.check.model.Action.Kind;
import java.util.List;
import java.util.Map;

/** Compiles a thread's statements and expressions. Every operator and branch is kept as written. */
final class CodeParser {
  /** C's binary operators below {@code &&}, loosest first. */
  private static final List<Map<String, Operator>> PRECEDENCE =
      List.of(
          Map.of("|", Operator.OR),
          Map.of("^", Operator.XOR),
          Map.of("&", Operator.AND),
          Map.of("==", Operator.EQUAL, "!=", Operator.UNEQUAL),
          Map.of(
              "<", Operator.LESS,
              "<=", Operator.AT_MOST,
              ">", Operator.GREATER,
              ">=", Operator.AT_LEAST),
          Map.of("+", Operator.ADD, "-", Operator.SUBTRACT),
          Map.of("*", Operator.MULTIPLY));

  private static final int PRODUCT = PRECEDENCE.size() - 1;

  /** A location, and an offset that only makes the address depend on something. */
  record Address(int location, Operand offset) {}

  private final Lexer lexer;
  private final ThreadBuilder thread;
  private final CallParser calls;

  CodeParser(Lexer lexer, ThreadBuilder thread, OrderingEdits edits) {
    this.lexer = lexer;
    this.thread = thread;
    calls = new CallParser(lexer, thread, edits, this);
  }

  /** The statements after an opening brace, and the closing one. */
  void restOfBlock() {
    while (!lexer.accept("}")) {
      statement();
    }
  }

  private void statement() {
    thread.startStatement();
    if (lexer.accept("{")) {
      inside(this::restOfBlock);
    } else if (lexer.accept("if")) {
      inside(this::restOfIf);
    } else if (!lexer.accept(";")) {
      simpleStatement();
      lexer.expect(";");
    }
  }

  private void inside(Runnable parser) {
    lexer.nested(
        () -> {
          parser.run();
          return this;
        });
  }

  private void restOfIf() {
    lexer.expect("(");
    int toElse = thread.jumpIfZero(expression());
    lexer.expect(")");
    statement();
    if (lexer.accept("else")) {
      int toEnd = thread.jump();
      thread.land(toElse);
      statement();
      thread.land(toEnd);
    } else {
      thread.land(toElse);
    }
  }

  private void simpleStatement() {
    Token first = lexer.peek();
    if (Types.skip(lexer)) {
      declarations();
    } else if (lexer.accept("*")) {
      Address address = pointer();
      if (lexer.accept("=")) {
        store(first, address, expression());
      } else {
        load(first, address);
      }
    } else if (first.is("(")) {
      throw first.error(
          "a statement cannot start with \"(\"; in a thread, a comment is // or /* */, not (* *)");
    } else {
      Token name = lexer.name("a statement");
      if (lexer.accept("=")) {
        Operand value = expression();
        thread.copy(thread.use(name), value);
      } else if (lexer.peek().is("(")) {
        calls.call(name, false);
      } else {
        throw Unsupported.constructAt(name.text()) == null
            ? lexer.peek().unexpected("\"=\" or \"(\" after " + name.quoted())
            : name.unexpected("a statement");
      }
    }
  }

  private void declarations() {
    do {
      if (lexer.peek().is("*")) {
        throw lexer.peek().error("pointers are not supported: a register is an int");
      }
      Token name = lexer.name("a register's name");
      HerdParser.refuseTypeOrArray(name, lexer);
      int register = thread.declare(name);
      if (lexer.accept("=")) {
        thread.copy(register, expression());
      }
    } while (lexer.accept(","));
  }

  Operand expression() {
    return lexer.nested(() -> shortCircuit(true));
  }

  /** {@code ||} over {@code &&}. Each is a branch, and its result a constant. */
  private Operand shortCircuit(boolean or) {
    Operand left = or ? shortCircuit(false) : binary(0);
    while (lexer.accept(or ? "||" : "&&")) {
      int result = thread.temporary();
      thread.copy(result, Operand.of(or ? 1 : 0));
      int decided = thread.jumpIfZero(or ? not(left) : left);
      Operand right = or ? shortCircuit(false) : binary(0);
      int unchanged = thread.jumpIfZero(or ? not(right) : right);
      thread.copy(result, Operand.of(or ? 0 : 1));
      thread.land(decided);
      thread.land(unchanged);
      left = Operand.in(result);
    }
    return left;
  }

  private Operand binary(int level) {
    if (level == PRECEDENCE.size()) {
      return unary();
    }
    int atStart = thread.operations();
    Operand left = binary(level + 1);
    while (true) {
      Operator operator = PRECEDENCE.get(level).get(lexer.peek().text());
      if (operator == null) {
        return left;
      }
      Token symbol = lexer.next();
      int beforeRight = thread.operations();
      left = thread.compute(operator, left, binary(level + 1));
      if (beforeRight > atStart && thread.operations() > beforeRight) {
        lexer.warn(
            symbol,
            "C does not order the accesses on the two sides of %s; they were taken left to right"
                .formatted(symbol.quoted()));
      }
    }
  }

  private Operand unary() {
    Token first = lexer.peek();
    if (first.isWord()) {
      Token name = lexer.name("a value (casts are not supported)");
      return lexer.peek().is("(") ? calls.call(name, true) : Operand.in(thread.use(name));
    }
    lexer.next();
    return switch (first.text()) {
      case "(" -> closing(expression());
      case "*" -> load(first, pointer());
      case "!" -> not(lexer.nested(this::unary));
      case "~" -> thread.compute(Operator.XOR, lexer.nested(this::unary), Operand.of(-1));
      case "-" ->
          lexer.peek().type() == Token.Type.NUMBER
              ? Operand.of(Lexer.valueOf(lexer.next(), true))
              : thread.compute(Operator.SUBTRACT, Operand.ZERO, lexer.nested(this::unary));
      case "&" -> throw addressOf(first);
      default -> {
        if (first.type() != Token.Type.NUMBER) {
          throw first.unexpected("a value");
        }
        yield Operand.of(Lexer.valueOf(first, false));
      }
    };
  }

  private Operand not(Operand operand) {
    return thread.compute(Operator.EQUAL, operand, Operand.ZERO);
  }

  private <T> T closing(T inside) {
    lexer.expect(")");
    return inside;
  }

  /** {@code x}, or {@code x + e}. */
  Address address() {
    Address address = pointer();
    while (lexer.peek().is("+") || lexer.peek().is("-")) {
      Operator operator = lexer.next().is("+") ? Operator.ADD : Operator.SUBTRACT;
      Operand offset =
          thread.compute(operator, address.offset(), lexer.nested(() -> binary(PRODUCT)));
      address = new Address(address.location(), offset);
    }
    return address;
  }

  /** What a star applies to: {@code x}, or an address in parentheses. */
  private Address pointer() {
    if (lexer.accept("(")) {
      return closing(lexer.nested(this::address));
    }
    if (lexer.peek().is("&")) {
      throw addressOf(lexer.peek());
    }
    Token name = lexer.name("a location (casts are not supported)");
    HerdParser.refuseTypeOrArray(name, lexer);
    return new Address(thread.location(name), Operand.ZERO);
  }

  private static RuntimeException addressOf(Token ampersand) {
    return ampersand.error(
        "taking an address with \"&\" is not supported: name a parameter, which is a pointer"
            + " already. A compare-exchange keeps its expected value in one too");
  }

  /** A plain load. */
  Operand load(Token at, Address address) {
    int found = thread.temporary();
    plain(at, Kind.LOAD, address, Operand.ZERO, found);
    return Operand.in(found);
  }

  /** A plain store. */
  void store(Token at, Address address, Operand value) {
    plain(at, Kind.STORE, address, value, Instruction.NO_REGISTER);
  }

  private void plain(Token at, Kind kind, Address address, Operand value, int found) {
    thread.perform(
        at,
        Perform.of(
            kind,
            address.location(),
            address.offset(),
            value,
            found,
            Order.PLAIN,
            lexer.origin(at)));
  }
}
