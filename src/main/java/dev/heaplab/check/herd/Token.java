package dev.heaplab.check.herd;

import dev.heaplab.check.litmus.SourceException;
import dev.heaplab.settings.Spelling;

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
