package dev.heaplab.check.herd;

import dev.heaplab.check.Litmus;
import dev.heaplab.check.litmus.Instruction.Operand;
import dev.heaplab.check.litmus.LitmusProgram;
import dev.heaplab.check.litmus.Proposition;
import dev.heaplab.check.litmus.SourceException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Reads a litmus file from top to bottom. */
public final class HerdParser {
  private static final int MAX_THREADS = 8;

  /** As herd has it. It is allowed only where there could be a data race to find. */
  private static final LitmusProgram.Condition NO_CONDITION =
      new LitmusProgram.Condition(Proposition.constant(true), true, List.of());

  /** The initial state's {@code 0:r0 = 1}. */
  private record InitialRegister(Token thread, Token name, int value) {}

  private final Lexer lexer;
  private final OrderingEdits edits;
  private final Symbols symbols = new Symbols();
  private final List<InitialRegister> initialRegisters = new ArrayList<>();
  private final List<Token> initialLocations = new ArrayList<>();
  private final List<ThreadBuilder> threads = new ArrayList<>();

  private HerdParser(String source) {
    lexer = new Lexer(source);
    edits = new OrderingEdits(source);
  }

  /**
   * Reads a file.
   *
   * @throws SourceException at the first thing that is wrong or not supported
   */
  public static LitmusProgram parse(String source, Consumer<String> warnings) {
    HerdParser parser = new HerdParser(source);
    LitmusProgram program = parser.file();
    parser.lexer.warnings().forEach(warnings);
    return program;
  }

  private LitmusProgram file() {
    header();
    initialState();
    do {
      thread();
    } while (lexer.peek().is("void") || lexer.peek().text().matches("P\\d+"));
    initialLocations.forEach(symbols::requirePassed);
    for (InitialRegister initial : initialRegisters) {
      threads.stream()
          .filter(thread -> thread.name.equals("P" + initial.thread().text()))
          .findFirst()
          .orElseThrow(
              () -> initial.thread().error("there is no thread P" + initial.thread().text()))
          .named(initial.name(), threads);
    }
    ConditionParser tail = new ConditionParser(lexer, symbols, threads);
    LitmusProgram.Condition condition = tail.parse();
    LitmusProgram program =
        new LitmusProgram(
            threads.stream().map(ThreadBuilder::build).toList(),
            symbols.locations(),
            tail.observed(),
            condition == null ? NO_CONDITION : condition,
            changed -> Litmus.ofSource(edits.apply(changed)));
    if (condition == null && !program.hasPlainAccess()) {
      throw lexer
          .peek()
          .error(
              "the condition is missing: end the file with the state that must not occur, such as"
                  + " exists (1:r0=1 /\\ x=0)");
    }
    return program;
  }

  /** The dialect and name, and the description and {@code Key=value} lines that diy7 writes. */
  private void header() {
    Token dialect = lexer.next();
    if (!dialect.text().equalsIgnoreCase("C")) {
      throw dialect.isWord()
          ? dialect.error(
              "the dialect %s is not supported: a file must be in C, and start with \"C\" and its name"
                  .formatted(dialect.quoted()))
          : dialect.unexpected("\"C\" and the test's name");
    }
    lexer.skipTestName();
    lexer.skipLine();
    while (!lexer.accept("{")) {
      Token key = lexer.next();
      if (key.is("\"")) {
        lexer.skipString(key);
      } else if (key.isWord() && lexer.accept("=")) {
        lexer.skipLine();
        if (key.text().equalsIgnoreCase("variant")) {
          lexer.warn(key, "herd's variants are not modelled, so this line was passed over");
        }
      } else {
        throw key.unexpected("the initial state, which is at least {}");
      }
    }
  }

  private void initialState() {
    while (!lexer.accept("}")) {
      if (!lexer.accept(";")) {
        initialValue();
        if (!lexer.peek().is("}")) {
          lexer.expect(";");
        }
      }
    }
  }

  private void initialValue() {
    Types.skip(lexer);
    if (lexer.peek().is("*")) {
      throw lexer.peek().error("pointers are not supported: a location holds an int");
    }
    if (lexer.peek().type() == Token.Type.NUMBER) {
      Token thread = lexer.next();
      lexer.expect(":");
      Token name = lexer.name("a register");
      initialRegisters.add(
          new InitialRegister(thread, name, lexer.accept("=") ? constant(lexer) : 0));
      return;
    }
    boolean bracketed = lexer.accept("[");
    Token name = lexer.name("a location");
    refuseTypeOrArray(name, lexer);
    if (bracketed) {
      lexer.expect("]");
    }
    initialLocations.add(name);
    symbols.declare(name, lexer.accept("=") ? constant(lexer) : 0);
  }

  private void thread() {
    lexer.accept("void");
    String name = "P" + threads.size();
    Token start = lexer.expect(name);
    if (threads.size() == MAX_THREADS) {
      throw start.error("a file may have at most " + MAX_THREADS + " threads");
    }
    ThreadBuilder thread = new ThreadBuilder(name, lexer, symbols);
    threads.add(thread);
    parameters(thread);
    for (InitialRegister initial : initialRegisters) {
      if (name.equals("P" + initial.thread().text())) {
        thread.copy(thread.declareInitial(initial.name()), Operand.of(initial.value()));
      }
    }
    lexer.expect("{");
    lexer.inCode(true);
    new CodeParser(lexer, thread, edits).restOfBlock();
    lexer.inCode(false);
  }

  private void parameters(ThreadBuilder thread) {
    lexer.expect("(");
    if (!lexer.accept("void") && !lexer.peek().is(")")) {
      do {
        if (!Types.skip(lexer)) {
          throw lexer.peek().unexpected("a parameter such as atomic_int* x");
        }
        lexer.expect("*");
        Types.skip(lexer);
        if (lexer.peek().is("*")) {
          throw lexer
              .peek()
              .error("pointers to pointers are not supported: a location holds an int");
        }
        thread.addParameter(lexer.name("a location"));
      } while (lexer.accept(","));
    }
    lexer.expect(")");
  }

  /** A value in the initial state or the condition. */
  static int constant(Lexer lexer) {
    if (lexer.accept("ATOMIC_VAR_INIT")) {
      lexer.expect("(");
      int value = lexer.integer();
      lexer.expect(")");
      return value;
    }
    Token first = lexer.peek();
    if (first.isWord() || first.is("&")) {
      throw first.error(
          "expected a number, but found "
              + first.quoted()
              + ": pointers as values are not supported");
    }
    return lexer.integer();
  }

  /** Refuses a name that turns out to be a type that is not supported, or an array. */
  static void refuseTypeOrArray(Token name, Lexer lexer) {
    Token next = lexer.peek();
    if (next.is("[")) {
      throw next.error("arrays are not supported: give each element a location of its own");
    }
    if ((next.isWord() || next.is("*")) && Unsupported.constructAt(name.text()) != null) {
      throw name.unexpected("a name");
    }
  }
}
