package dev.heaplab.check.herd;

import dev.heaplab.check.litmus.SourceException;
import dev.heaplab.settings.Spelling;
import java.util.Collection;

/** A word, number or symbol, at an offset in the text. The end of the text is an empty symbol. */
record Token(Type type, String text, int offset, int line, int column) {
  enum Type {
    WORD,
    NUMBER,
    SYMBOL
  }

  boolean is(String spelling) {
    return text.equals(spelling);
  }

  boolean isWord() {
    return type == Type.WORD;
  }

  boolean isEnd() {
    return text.isEmpty();
  }

  int end() {
    return offset + text.length();
  }

  String quoted() {
    if (isEnd()) {
      return "the end of the file";
    }
    return Spelling.show(text);
  }

  SourceException error(String problem) {
    return new SourceException(line, column, problem);
  }

  /** The refusal of a name that is not among the real ones. */
  SourceException unknown(String problem, Collection<String> real) {
    return error(
        problem
            + Spelling.nearest(text, real, Lexer.MAX_NAME_CHARS)
                .map(nearest -> "; the nearest name is " + Spelling.show(nearest))
                .orElse(""));
  }

  /**
   * The refusal of this token where {@code wanted} should be, by name if it is a known construct.
   */
  SourceException unexpected(String wanted) {
    String construct = Unsupported.constructAt(text);
    return error(
        construct == null
            ? "expected " + wanted + ", but found " + quoted()
            : quoted() + " is not supported: " + construct);
  }
}
