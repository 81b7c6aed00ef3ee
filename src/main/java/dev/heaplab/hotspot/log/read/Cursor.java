package dev.heaplab.hotspot.log.read;

/**
 * Reads a message from left to right. Once something is not as expected, the cursor has failed and
 * gives zeros. Regular expressions would take most of the time of reading a log.
 */
public final class Cursor {
  private static final String UNITS = "BKMG";
  private static final int UNIT_SHIFT = 10;

  /** So that sums over a whole log fit a long: 16 TiB. */
  private static final long MAX_BYTES = 1L << 44;

  private static final int MAX_DIGITS = 18;

  private final String text;
  private int position;
  private boolean failed;

  Cursor(String text, int position) {
    this.text = text;
    this.position = position;
  }

  /** Whether all so far was as expected. */
  public boolean matched() {
    return !failed;
  }

  /** Passes over the words if they come next, and says whether they did. */
  public boolean take(String words) {
    boolean next = !failed && text.startsWith(words, position);
    position += next ? words.length() : 0;
    return next;
  }

  public Cursor skipBlanks() {
    while (text.startsWith(" ", position)) {
      position++;
    }
    return this;
  }

  public Cursor expect(String words) {
    failed = !take(words);
    return this;
  }

  /** Passes over everything up to and with the words. */
  public Cursor after(String words) {
    position = Math.max(position, text.indexOf(words, position));
    return expect(words);
  }

  public long whole() {
    int start = position;
    long value = 0;
    while (!failed && position - start < MAX_DIGITS && isDigit(position)) {
      value = 10 * value + text.charAt(position++) - '0';
    }
    failed |= position == start;
    return value;
  }

  /** Some JVMs write the decimal comma of their locale. */
  public double decimal() {
    double value = (double) whole();
    if (!take(".") && !take(",")) {
      return value;
    }
    int start = position;
    double fraction = (double) whole();
    double scale = Math.pow(10, position - start);
    return (value * scale + fraction) / scale;
  }

  /** A size such as {@code 512K}. */
  public long bytes() {
    long count = whole();
    int unit = position < text.length() ? UNITS.indexOf(text.charAt(position++)) : -1;
    failed |= unit < 0 || count > MAX_BYTES >> (unit * UNIT_SHIFT);
    return failed ? 0 : count << (unit * UNIT_SHIFT);
  }

  /** The text in the parentheses that have just been opened, which may nest. */
  String parenthesised() {
    int start = position;
    for (int depth = 1; position < text.length(); position++) {
      depth += text.charAt(position) == '(' ? 1 : text.charAt(position) == ')' ? -1 : 0;
      if (depth == 0) {
        return text.substring(start, position++);
      }
    }
    failed = true;
    return "";
  }

  /** The words up to the next parenthesis or number. */
  String words() {
    int start = position;
    while (position < text.length() && !(text.charAt(position) == ' ' && !isLetter(position + 1))) {
      position++;
    }
    return text.substring(start, position);
  }

  /** Whether a blank and a digit come next. Anything else may be a log shipper's own columns. */
  boolean isBeforeNumber() {
    return text.startsWith(" ", position) && isDigit(position + 1);
  }

  int position() {
    return position;
  }

  private boolean isDigit(int index) {
    return index < text.length() && text.charAt(index) >= '0' && text.charAt(index) <= '9';
  }

  private boolean isLetter(int index) {
    return index < text.length() && Character.isLetter(text.charAt(index));
  }
}
