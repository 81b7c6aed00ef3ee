package dev.heaplab.check.herd;

import dev.heaplab.check.litmus.LitmusProgram.Condition;
import dev.heaplab.check.litmus.LitmusProgram.Observed;
import dev.heaplab.check.litmus.Proposition;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads what follows the threads: {@code locations}, and the final condition. */
final class ConditionParser {
  private final Lexer lexer;
  private final Symbols symbols;
  private final List<ThreadBuilder> threads;
  private final Map<String, Observed> observed = new TreeMap<>();
  private final Set<String> mentioned = new LinkedHashSet<>();

  ConditionParser(Lexer lexer, Symbols symbols, List<ThreadBuilder> threads) {
    this.lexer = lexer;
    this.symbols = symbols;
    this.threads = threads;
  }

  /** Reads to the end of the file. Null if there is no condition. */
  @Nullable Condition parse() {
    locations();
    if (lexer.peek().isEnd()) {
      return null;
    }
    boolean required = lexer.accept("forall");
    if (!required) {
      boolean negated = lexer.accept("~") || lexer.accept("not");
      if (!lexer.accept("exists")) {
        String next = "P" + threads.size() + ", locations, exists, ~exists or forall";
        throw lexer.peek().unexpected(negated ? "exists" : next);
      }
    }
    Proposition proposition = implication();
    lexer.accept(";");
    locations();
    if (!lexer.peek().isEnd()) {
      throw lexer.peek().unexpected("/\\, \\/ or the end of the file");
    }
    return new Condition(proposition, required, List.copyOf(mentioned));
  }

  /** The names in the condition and in {@code locations}, in ASCII order. */
  List<Observed> observed() {
    return List.copyOf(observed.values());
  }

  private void locations() {
    while (lexer.accept("locations")) {
      lexer.expect("[");
      while (!lexer.accept("]")) {
        name();
        if (!lexer.peek().is("]")) {
          lexer.expect(";");
        }
      }
    }
  }

  private Proposition implication() {
    Proposition premise =
        joined("\\/", Proposition.Any::new, () -> joined("/\\", Proposition.All::new, this::atom));
    return lexer.accept("=>")
        ? new Proposition.Any(
            List.of(new Proposition.Not(premise), lexer.nested(this::implication)))
        : premise;
  }

  private Proposition joined(
      String symbol, Function<List<Proposition>, Proposition> join, Supplier<Proposition> part) {
    List<Proposition> parts = new ArrayList<>();
    do {
      parts.add(part.get());
    } while (lexer.accept(symbol));
    return parts.size() == 1 ? parts.getFirst() : join.apply(parts);
  }

  private Proposition atom() {
    if (lexer.accept("~") || lexer.accept("not")) {
      return new Proposition.Not(lexer.nested(this::atom));
    }
    if (lexer.accept("(")) {
      Proposition inside = lexer.nested(this::implication);
      if (!lexer.accept(")")) {
        throw lexer.peek().unexpected("/\\, \\/ or \")\"");
      }
      return inside;
    }
    if (lexer.peek().is("true") || lexer.peek().is("false")) {
      return Proposition.constant(lexer.next().is("true"));
    }
    String name = name();
    mentioned.add(name);
    boolean unequal = lexer.accept("!=");
    if (!unequal && !lexer.accept("=") && !lexer.accept("==")) {
      throw lexer.peek().unexpected("\"=\" or \"!=\"");
    }
    Proposition equals = new Proposition.Equals(name, HerdParser.constant(lexer));
    return unequal ? new Proposition.Not(equals) : equals;
  }

  /** {@code 0:r0}, {@code x} or {@code [x]}. */
  private String name() {
    Observed found = lexer.peek().type() == Token.Type.NUMBER ? register() : location();
    observed.put(found.name(), found);
    return found.name();
  }

  private Observed register() {
    Token number = lexer.next();
    int thread = Lexer.valueOf(number, false);
    lexer.expect(":");
    if (thread < 0 || thread >= threads.size()) {
      throw number.error("there is no thread P" + number.text());
    }
    Token name = lexer.name("a register");
    return new Observed(
        thread + ":" + name.text(), thread, threads.get(thread).named(name, threads));
  }

  private Observed location() {
    boolean bracketed = lexer.accept("[");
    Token name = lexer.name("a location, or a register such as 0:r0");
    HerdParser.refuseTypeOrArray(name, lexer);
    if (bracketed) {
      lexer.expect("]");
    } else if (lexer.peek().is(":")) {
      throw name.error("a register is named by its thread's number alone, as in 0:r0");
    }
    return new Observed(name.text(), Observed.MEMORY, symbols.observed(name));
  }
}
