package dev.heaplab.check.litmus;

/** Arithmetic on 32-bit integers, which wraps. A comparison gives 1 or 0. */
public enum Operator {
  OR,
  XOR,
  AND,
  EQUAL,
  UNEQUAL,
  LESS,
  AT_MOST,
  GREATER,
  AT_LEAST,
  ADD,
  SUBTRACT,
  MULTIPLY;

  int apply(int a, int b) {
    return switch (this) {
      case OR -> a | b;
      case XOR -> a ^ b;
      case AND -> a & b;
      case EQUAL -> a == b ? 1 : 0;
      case UNEQUAL -> a != b ? 1 : 0;
      case LESS -> a < b ? 1 : 0;
      case AT_MOST -> a <= b ? 1 : 0;
      case GREATER -> a > b ? 1 : 0;
      case AT_LEAST -> a >= b ? 1 : 0;
      case ADD -> a + b;
      case SUBTRACT -> a - b;
      case MULTIPLY -> a * b;
    };
  }
}
