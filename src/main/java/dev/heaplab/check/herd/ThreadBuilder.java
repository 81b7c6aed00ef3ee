package dev.heaplab.check.herd;

import dev.heaplab.check.litmus.Instruction;
import dev.heaplab.check.litmus.Instruction.Compute;
import dev.heaplab.check.litmus.Instruction.JumpIfZero;
import dev.heaplab.check.litmus.Instruction.Operand;
import dev.heaplab.check.litmus.Instruction.Perform;
import dev.heaplab.check.litmus.LitmusProgram.ThreadCode;
import dev.heaplab.check.litmus.Operator;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** One thread's names and code, as they are read. Registers have no block scope. */
final class ThreadBuilder {
  private static final int MAX_OPERATIONS = 48;
  private static final int MAX_INSTRUCTIONS = 500;
  private static final int MAX_NAMED_REGISTERS = 64;

  final String name;

  private final Lexer lexer;
  private final Symbols symbols;
  private final List<Instruction> code = new ArrayList<>();
  private final Map<String, Integer> parameters = new HashMap<>();
  private final Map<String, Integer> registers = new HashMap<>();
  private final Set<String> declared = new TreeSet<>();
  private final Set<String> inCode = new TreeSet<>();

  /** Registers for the parts of an expression. Each statement uses them afresh. */
  private final List<Integer> temporaries = new ArrayList<>();

  private int temporariesInUse;
  private int operations;

  ThreadBuilder(String name, Lexer lexer, Symbols symbols) {
    this.name = name;
    this.lexer = lexer;
    this.symbols = symbols;
  }

  void addParameter(Token location) {
    parameters.put(location.text(), symbols.pass(location));
  }

  int location(Token token) {
    Integer address = parameters.get(token.text());
    if (address == null) {
      throw declared.contains(token.text())
          ? token.error(
              token.quoted()
                  + " is a register, but an address must be a parameter: pointers are not"
                  + " supported")
          : token.unknown(
              token.quoted() + " is not among the parameters of " + name,
              new TreeSet<>(parameters.keySet()));
    }
    symbols.access(token);
    return address;
  }

  /** A register that the initial state gives a value needs no other declaration. */
  int declareInitial(Token token) {
    declared.add(token.text());
    return register(token);
  }

  int declare(Token token) {
    inCode.add(token.text());
    return declareInitial(token);
  }

  /** A register that the thread's code reads or assigns. */
  int use(Token token) {
    int register = register(token);
    if (!declared.contains(token.text())) {
      throw token.unknown(name + " has not declared " + token.quoted(), declared);
    }
    inCode.add(token.text());
    return register;
  }

  /** A register that the initial state or the condition names. */
  int named(Token token, List<ThreadBuilder> threads) {
    if (!inCode.contains(token.text())) {
      String owner =
          threads.stream()
              .filter(other -> other.inCode.contains(token.text()))
              .findFirst()
              .map(other -> ", though " + other.name + " has")
              .orElse("");
      throw token.unknown(name + " has no register " + token.quoted() + owner, inCode);
    }
    return register(token);
  }

  private int register(Token token) {
    if (parameters.containsKey(token.text())) {
      throw token.error(
          "%s is a location, and pointers as values are not supported; *%s is what it holds"
              .formatted(token.quoted(), token.text()));
    }
    if (registers.size() == MAX_NAMED_REGISTERS && !registers.containsKey(token.text())) {
      throw token.error("a thread may have at most " + MAX_NAMED_REGISTERS + " registers");
    }
    return registers.computeIfAbsent(token.text(), _ -> registerCount());
  }

  int temporary() {
    if (temporariesInUse == temporaries.size()) {
      temporaries.add(registerCount());
    }
    return temporaries.get(temporariesInUse++);
  }

  void startStatement() {
    temporariesInUse = 0;
  }

  /** How many accesses and fences there are so far. */
  int operations() {
    return operations;
  }

  Operand compute(Operator operator, Operand left, Operand right) {
    int register = temporary();
    emit(new Compute(register, operator, left, right));
    return Operand.in(register);
  }

  void copy(int register, Operand from) {
    emit(Compute.copy(register, from));
  }

  void perform(Token at, Perform operation) {
    symbols.countOperation(at);
    if (++operations > MAX_OPERATIONS) {
      throw at.error("a thread may have at most " + MAX_OPERATIONS + " accesses and fences");
    }
    emit(operation);
  }

  /** Starts a jump, which {@link #land} completes. */
  int jumpIfZero(Operand tested) {
    emit(new JumpIfZero(tested, 0));
    return code.size() - 1;
  }

  int jump() {
    return jumpIfZero(Operand.ZERO);
  }

  void land(int jump) {
    code.set(jump, new JumpIfZero(((JumpIfZero) code.get(jump)).tested(), code.size()));
  }

  ThreadCode build() {
    return new ThreadCode(name, List.copyOf(code), registerCount());
  }

  private int registerCount() {
    return registers.size() + temporaries.size();
  }

  private void emit(Instruction instruction) {
    if (code.size() == MAX_INSTRUCTIONS) {
      throw lexer
          .peek()
          .error("a thread may have at most " + MAX_INSTRUCTIONS + " operators and statements");
    }
    code.add(instruction);
  }
}
