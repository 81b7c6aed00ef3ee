package dev.heaplab.check.herd;

import dev.heaplab.check.Litmus;
import dev.heaplab.check.litmus.SourceException;
import dev.heaplab.check.model.Action;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Hands out a file's tokens one at a time, because what starts a comment depends on the place. */
final class Lexer {
  private static final int MAX_NESTING = 40;
  static final int MAX_NAME_CHARS = 40;
  private static final int SHOWN_LINE_CHARS = 160;

  private static final Pattern TOKEN =
      Pattern.compile(
          "(?<word>[A-Za-z_]\\w*+(?:::\\w++){0,4})|(?<number>\\d\\w*+)"
              + "|/\\\\|\\\\/|<<=?|>>=?|=>|->|&&|\\|\\||\\+\\+|--|[-+*/%&|^=!<>]=|.",
          Pattern.DOTALL);
  private static final Pattern TEST_NAME = Pattern.compile("\\h*+(?!\\{|\\(\\*)\\S*+");
  private static final Pattern NUMBER =
      Pattern.compile("(0|[1-9]\\d{0,20})|0[xX](\\p{XDigit}{1,20})");

  private final String text;
  private final Matcher matcher;
  private final List<String> lines;
  private final List<String> warnings = new ArrayList<>();
  private int offset;
  private int line = 1;
  private int lineStart;
  private int nesting;
  private boolean inCode;
  private @Nullable Token ahead;

  Lexer(String text) {
    this.text = text;
    matcher = TOKEN.matcher(text);
    lines = text.lines().toList();
    // A byte order mark is no column of the first line.
    offset = text.startsWith("\uFEFF") ? 1 : 0;
    lineStart = offset;
  }

  /** In a thread, {@code (*} is the start of a load and not of a comment. */
  void inCode(boolean inCode) {
    this.inCode = inCode;
  }

  Token peek() {
    if (ahead == null) {
      ahead = scan();
    }
    return ahead;
  }

  Token next() {
    Token token = peek();
    ahead = null;
    return token;
  }

  boolean accept(String spelling) {
    boolean there = peek().is(spelling);
    if (there) {
      next();
    }
    return there;
  }

  Token expect(String spelling) {
    if (!peek().is(spelling)) {
      throw peek().unexpected('"' + spelling + '"');
    }
    return next();
  }

  /** The name of a register or a location. */
  Token name(String wanted) {
    Token token = next();
    if (!token.isWord() || token.is("if") || token.is("else") || Types.isPartOfOne(token)) {
      throw token.unexpected(wanted);
    }
    if (token.text().length() > MAX_NAME_CHARS) {
      throw token.error(token.quoted() + " is longer than " + MAX_NAME_CHARS + " characters");
    }
    return token;
  }

  /** A number with its sign. */
  int integer() {
    boolean negative = accept("-");
    return valueOf(next(), negative);
  }

  /** A hexadecimal number may give all 32 bits. */
  static int valueOf(Token token, boolean negative) {
    if (token.type() != Token.Type.NUMBER) {
      throw token.unexpected("a number");
    }
    Matcher number = NUMBER.matcher(token.text());
    if (!number.matches()) {
      throw token.error(
          token.quoted() + " is not a decimal or hexadecimal int, with no suffix or leading 0");
    }
    boolean hex = number.group(1) == null;
    BigInteger size = hex ? new BigInteger(number.group(2), 16) : new BigInteger(number.group(1));
    BigInteger value = negative ? size.negate() : size;
    if (value.bitLength() > (hex ? Integer.SIZE : Integer.SIZE - 1)) {
      throw token.error(token.quoted() + " does not fit a 32-bit int");
    }
    return value.intValue();
  }

  /** Passes over a test's name, which may have any character but a space. */
  void skipTestName() {
    if (matcher.usePattern(TEST_NAME).region(offset, text.length()).lookingAt()) {
      offset = matcher.end();
    }
    matcher.usePattern(TOKEN);
  }

  /** Passes over what is left of the line of the token just taken, but for a comment or a brace. */
  void skipLine() {
    while (offset < text.length()
        && "\r\n{".indexOf(text.charAt(offset)) < 0
        && !(text.startsWith("(*", offset) && Character.isWhitespace(text.charAt(offset - 1)))) {
      offset++;
    }
  }

  /** Passes over the rest of a string whose opening quote was just taken. */
  void skipString(Token quote) {
    skipPast("\"", quote);
  }

  /** Parses something that lies inside something else. */
  <T> T nested(Supplier<T> parser) {
    if (++nesting > MAX_NESTING) {
      throw peek().error("this is nested more than " + MAX_NESTING + " deep");
    }
    T parsed = parser.get();
    nesting--;
    return parsed;
  }

  Action.Origin origin(Token token) {
    String shown = lines.get(token.line() - 1).strip();
    if (shown.codePointCount(0, shown.length()) > SHOWN_LINE_CHARS) {
      shown = shown.substring(0, shown.offsetByCodePoints(0, SHOWN_LINE_CHARS)) + "...";
    }
    return new Action.Origin(token.line(), token.column(), shown.replaceAll("\\p{Cc}", " "));
  }

  void warn(Token token, String remark) {
    if (warnings.size() < Litmus.MAX_SOURCE_OPERATIONS) {
      warnings.add(SourceException.at(token.line(), token.column(), remark));
    }
  }

  List<String> warnings() {
    return warnings;
  }

  private Token scan() {
    skipBlanksAndComments();
    if (!matcher.region(offset, text.length()).lookingAt()) {
      return here(Token.Type.SYMBOL, "");
    }
    Token.Type type = matcher.group("number") == null ? Token.Type.SYMBOL : Token.Type.NUMBER;
    Token token = here(matcher.group("word") == null ? type : Token.Type.WORD, matcher.group());
    int first = token.text().codePointAt(0);
    if (Character.isISOControl(first) || first > '~') {
      throw token.error(
          "the character U+%04X may only stand in a comment; the file must be UTF-8 text"
              .formatted(first));
    }
    offset = token.end();
    return token;
  }

  private Token here(Token.Type type, String spelling) {
    return new Token(type, spelling, offset, line, offset - lineStart + 1);
  }

  private void skipBlanksAndComments() {
    while (offset < text.length()) {
      char next = text.charAt(offset);
      if (Character.isWhitespace(next) || Character.isSpaceChar(next)) {
        step();
      } else if (text.startsWith("//", offset)) {
        while (offset < text.length() && "\r\n".indexOf(text.charAt(offset)) < 0) {
          offset++;
        }
      } else if (text.startsWith("/*", offset)) {
        Token opening = here(Token.Type.SYMBOL, "/*");
        offset += 2;
        skipPast("*/", opening);
      } else if (text.startsWith("(*", offset) && !inCode) {
        skipHerdComment();
      } else {
        return;
      }
    }
  }

  /** These nest, as in OCaml. */
  private void skipHerdComment() {
    Token opening = here(Token.Type.SYMBOL, "(*");
    int depth = 0;
    do {
      if (offset == text.length()) {
        throw opening.error("\"(*\" is never closed by \"*)\"");
      }
      if (text.startsWith("(*", offset) || text.startsWith("*)", offset)) {
        depth += text.charAt(offset) == '(' ? 1 : -1;
        offset += 2;
      } else {
        step();
      }
    } while (depth > 0);
  }

  private void skipPast(String closing, Token opening) {
    int end = text.indexOf(closing, offset);
    if (end < 0) {
      throw opening.error(opening.quoted() + " is never closed");
    }
    while (offset < end + closing.length()) {
      step();
    }
  }

  private void step() {
    char passed = text.charAt(offset++);
    if (passed == '\n' || (passed == '\r' && !text.startsWith("\n", offset))) {
      line++;
      lineStart = offset;
    }
  }
}
