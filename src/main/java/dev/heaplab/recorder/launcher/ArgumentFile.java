package dev.heaplab.recorder.launcher;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The syntax of the {@code java} command's {@code @argfiles}, as its manual gives it. */
final class ArgumentFile {
  static final Charset CHARSET = Charset.forName(System.getProperty("native.encoding"));

  private final String text;
  private int at;

  private ArgumentFile(String text) {
    this.text = text;
  }

  static List<String> read(Path file) throws IOException {
    return split(new String(Files.readAllBytes(file), CHARSET));
  }

  static void write(Path file, List<String> arguments) throws IOException {
    Files.write(file, arguments.stream().map(ArgumentFile::quote).toList(), CHARSET);
  }

  static List<String> split(String text) {
    return new ArgumentFile(text).arguments();
  }

  private static String quote(String argument) {
    String escaped = argument.replace("\\", "\\\\").replace("\"", "\\\"");
    return '"' + escaped.replace("\n", "\\n").replace("\r", "\\r") + '"';
  }

  private List<String> arguments() {
    List<String> arguments = new ArrayList<>();
    for (skipSpace(); at < text.length(); skipSpace()) {
      StringBuilder argument = new StringBuilder();
      while (at < text.length() && !isSpace(text.charAt(at)) && text.charAt(at) != '#') {
        char next = text.charAt(at++);
        if (next == '"' || next == '\'') {
          readQuoted(next, argument);
        } else {
          argument.append(next);
        }
      }
      if (at < text.length() && text.charAt(at) == '#') {
        // As in the JDK, a comment takes with it a word that it touches.
        skipLine();
      } else {
        arguments.add(argument.toString());
      }
    }
    return arguments;
  }

  /** The end of the line closes an open quote, unless a backslash joins the next line on. */
  private void readQuoted(char quote, StringBuilder argument) {
    while (at < text.length() && !isLineEnd(text.charAt(at))) {
      char next = text.charAt(at++);
      if (next == quote) {
        return;
      }
      if (next != '\\' || at == text.length()) {
        argument.append(next);
      } else if (isLineEnd(text.charAt(at))) {
        skipSpace();
      } else {
        char escaped = text.charAt(at++);
        int control = "nrtf".indexOf(escaped);
        argument.append(control < 0 ? escaped : "\n\r\t\f".charAt(control));
      }
    }
  }

  private void skipSpace() {
    while (at < text.length() && isSpace(text.charAt(at))) {
      at++;
    }
  }

  private void skipLine() {
    while (at < text.length() && !isLineEnd(text.charAt(at))) {
      at++;
    }
  }

  private static boolean isSpace(char c) {
    return c == ' ' || c == '\t' || c == '\f' || isLineEnd(c);
  }

  private static boolean isLineEnd(char c) {
    return c == '\n' || c == '\r';
  }
}
