package dev.heaplab.check.herd;

import java.util.Set;

/** C's ways to say int. They all mean the same: the access decides whether it is atomic. */
final class Types {
  private static final Set<String> WORDS =
      Set.of("int", "int32_t", "atomic_int", "_Atomic", "volatile", "const");

  private Types() {}

  static boolean isPartOfOne(Token token) {
    return WORDS.contains(token.text());
  }

  /** Passes over a type, and says whether there was one. */
  static boolean skip(Lexer lexer) {
    boolean found = false;
    while (isPartOfOne(lexer.peek())) {
      found = true;
      if (lexer.next().is("_Atomic") && lexer.accept("(")) {
        lexer.expect("int");
        lexer.expect(")");
      }
    }
    return found;
  }
}
