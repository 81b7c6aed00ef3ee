package dev.heaplab.input.garcosim;

import dev.heaplab.heap.object.Shapes;
import dev.heaplab.input.MalformedInputException;
import java.io.IOException;
import java.io.InputStream;

/**
 * Reads a GarCoSim trace a line at a time, in constant memory and without allocating. A line is an
 * operation's character and then attributes, each a letter or {@code #} and a number: {@code w T0
 * P7 #2 O9}. Letter case, the kind of blank and the kind of line end make no difference.
 */
public final class TraceParser {
  private static final String KNOWN_OPERATIONS = "a+-wcrsx";
  private static final int END = -1;
  private static final int BUFFER_BYTES = 1 << 16;
  private static final int LOWER_CASE_BIT = 0x20;
  private static final int MAX_DIGITS = 18;
  private static final int[] BYTE_ORDER_MARK = {0xEF, 0xBB, 0xBF};

  /** The index of {@code #}, after the 26 letters. */
  private static final int SLOT_INDEX = 26;

  private final InputStream in;
  private final byte[] buffer = new byte[BUFFER_BYTES];
  private final long[] values = new long[SLOT_INDEX + 1];
  private int filled;
  private int next;
  private int current;
  private int present;
  private char operation;
  private long line;
  private long unknownLines;
  private long firstUnknownLine;

  public TraceParser(InputStream in) throws IOException {
    this.in = in;
    advance();
    for (int i = 0; i < BYTE_ORDER_MARK.length && current == BYTE_ORDER_MARK[i]; i++) {
      advance();
    }
  }

  private void advance() throws IOException {
    if (next == filled) {
      filled = Math.max(0, in.read(buffer));
      next = 0;
    }
    current = next < filled ? Byte.toUnsignedInt(buffer[next++]) : END;
  }

  /**
   * Moves to the next line that has an operation, with the attributes that it needs; false at the
   * end.
   */
  public boolean next() throws IOException {
    while (current != END) {
      line++;
      boolean found = readLine();
      skipLineEnd();
      if (found) {
        return true;
      }
    }
    return false;
  }

  private boolean readLine() throws IOException {
    skipBlanks();
    if (current == '%' || current == '#') {
      while (!atLineEnd()) {
        advance();
      }
    }
    if (atLineEnd()) {
      return false;
    }
    boolean isLetter = indexOf(current) >= 0;
    if (!isLetter && current != '+' && current != '-') {
      throw unexpected("an operation such as a, +, - or w");
    }
    operation = (char) (isLetter ? current | LOWER_CASE_BIT : current);
    advance();
    readAttributes();
    if (KNOWN_OPERATIONS.indexOf(operation) < 0) {
      firstUnknownLine = unknownLines++ == 0 ? line : firstUnknownLine;
      return false;
    }
    checkAttributes();
    return true;
  }

  private void readAttributes() throws IOException {
    present = 0;
    while (!atLineEnd()) {
      if (!isBlank()) {
        throw unexpected("a space");
      }
      skipBlanks();
      if (!atLineEnd()) {
        readAttribute();
      }
    }
  }

  private void readAttribute() throws IOException {
    int name = current;
    int index = indexOf(name);
    if (index < 0) {
      throw unexpected("an attribute such as T0 or O17");
    }
    advance();
    boolean negative = current == '-';
    if (negative) {
      advance();
    }
    long value = 0;
    int digits = 0;
    for (; current >= '0' && current <= '9'; advance()) {
      value = value * 10 + current - '0';
      if (++digits > MAX_DIGITS) {
        throw malformed(
            "the number after " + (char) name + " has more than " + MAX_DIGITS + " digits");
      }
    }
    if (digits == 0) {
      throw unexpected("a number after " + (char) name);
    }
    values[index] = negative ? -value : value;
    present |= 1 << index;
  }

  private void checkAttributes() throws MalformedInputException {
    if (has('T')) {
      require('T', 0, Integer.MAX_VALUE);
    }
    switch (operation) {
      case 'a' -> {
        require('T', 0, Integer.MAX_VALUE);
        require('O', 1, Integer.MAX_VALUE);
        require('S', 0, Shapes.MAX_OBJECT_BYTES);
        require('N', 0, Integer.MAX_VALUE);
      }
      case '+', '-' -> require('O', 0, Integer.MAX_VALUE);
      case 'w' -> {
        require('T', 0, Integer.MAX_VALUE);
        require('P', 1, Integer.MAX_VALUE);
        require('#', 0, Integer.MAX_VALUE);
        require('O', 0, Integer.MAX_VALUE);
      }
      case 'c' -> {
        require('C', 0, Integer.MAX_VALUE);
        require(has('I') && !has('F') ? 'I' : 'F', 0, Integer.MAX_VALUE);
        require('O', 0, Integer.MAX_VALUE);
      }
      case 'x' -> require('L', 0, 1);
      default -> {}
    }
  }

  private void require(char name, long min, long max) throws MalformedInputException {
    if (!has(name)) {
      throw malformed("the operation " + operation + " needs the attribute " + name);
    }
    if (value(name) < min || value(name) > max) {
      throw malformed(name + " is " + value(name) + ", but must be from " + min + " to " + max);
    }
  }

  private static int indexOf(int name) {
    int letter = (name | LOWER_CASE_BIT) - 'a';
    return name == '#' ? SLOT_INDEX : letter >= 0 && letter < SLOT_INDEX ? letter : -1;
  }

  private boolean isBlank() {
    return current == ' ' || current == '\t';
  }

  private boolean atLineEnd() {
    return current == '\n' || current == '\r' || current == END;
  }

  private void skipBlanks() throws IOException {
    while (isBlank()) {
      advance();
    }
  }

  private void skipLineEnd() throws IOException {
    if (current == '\r') {
      advance();
    }
    if (current == '\n') {
      advance();
    }
  }

  private MalformedInputException unexpected(String wanted) {
    String found = "\"" + (char) current + "\"";
    if (atLineEnd()) {
      found = "the end of the line";
    } else if (current < ' ' || current > '~') {
      found = "the byte 0x%02X (a trace is ASCII or UTF-8 text)".formatted(current);
    }
    return malformed("expected " + wanted + ", but found " + found);
  }

  public MalformedInputException malformed(String problem) {
    return new MalformedInputException("line " + line + ": " + problem);
  }

  public char operation() {
    return operation;
  }

  public boolean has(char name) {
    return (present & 1 << indexOf(name)) != 0;
  }

  public long value(char name) {
    return values[indexOf(name)];
  }

  public int intValue(char name) {
    return (int) value(name);
  }

  public long line() {
    return line;
  }

  /** Lines with a letter that is no operation. GarCoSim's simulator passes over them too. */
  long unknownLines() {
    return unknownLines;
  }

  long firstUnknownLine() {
    return firstUnknownLine;
  }
}
