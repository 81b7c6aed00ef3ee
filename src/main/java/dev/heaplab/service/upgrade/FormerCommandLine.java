package dev.heaplab.service.upgrade;

import dev.heaplab.settings.InvalidSettingException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How options were found in pasted text under schema V1. Its faults are part of what stored heaps
 * mean, so it must not change.
 */
final class FormerCommandLine {
  private static final Pattern CONTINUATION = Pattern.compile("[\\\\^`][ \\t]*\\r?\\n");
  private static final Pattern ASSIGNMENT =
      Pattern.compile("[A-Za-z_$][\\w:]*\\+?=(.*)", Pattern.DOTALL);
  private static final Pattern JAVA =
      Pattern.compile("(.*[/\\\\])?javaw?(\\.exe)?|\\$\\{?java(cmd|_cmd)?}?", Pattern.DOTALL);
  private static final Set<String> ENDS_OPTIONS = Set.of("-jar", "-m", "--module");
  private static final Set<String> TAKES_A_VALUE =
      Set.of(
          "-cp",
          "-classpath",
          "--class-path",
          "-p",
          "--module-path",
          "--upgrade-module-path",
          "--add-modules",
          "--add-opens",
          "--add-exports",
          "--add-reads",
          "--patch-module",
          "--limit-modules",
          "--enable-native-access",
          "--source");

  /** How deep variables may be nested in each other's values. */
  private static final int MAX_DEPTH = 3;

  private FormerCommandLine() {}

  /**
   * The options in order. What follows the main class or the jar is the program's, not the JVM's.
   */
  static List<String> options(String text) {
    return options(text, 0);
  }

  private static List<String> options(String text, int depth) {
    List<String> options = new ArrayList<>();
    boolean afterJava = false;
    boolean isValue = false;
    List<String> words = words(text);
    for (String word : words) {
      Matcher assignment = ASSIGNMENT.matcher(word);
      if (isValue) {
        isValue = false;
      } else if (ENDS_OPTIONS.contains(word) && (afterJava || !word.equals("-m"))) {
        break;
      } else if (!afterJava && depth < MAX_DEPTH && words.size() == 1 && word.contains(" -")) {
        // A variable's value, pasted with the quotes around it.
        options.addAll(options(word, depth + 1));
      } else if (word.startsWith("-") || word.startsWith("@")) {
        options.add(word);
        isValue = afterJava && TAKES_A_VALUE.contains(word);
      } else if (!afterJava && assignment.matches() && depth < MAX_DEPTH) {
        options.addAll(options(assignment.group(1), depth + 1));
      } else if (JAVA.matcher(word.toLowerCase(Locale.ROOT)).matches()) {
        afterJava = true;
      } else if (afterJava && !word.startsWith("$") && !word.startsWith("%")) {
        break;
      }
    }
    return options;
  }

  /** Splits as a shell does, without expanding anything. */
  private static List<String> words(String pasted) {
    String text = CONTINUATION.matcher(pasted).replaceAll(" ");
    List<String> words = new ArrayList<>();
    StringBuilder word = new StringBuilder();
    int i = 0;
    while (i < text.length()) {
      char c = text.charAt(i++);
      if (c == '"' || c == '\'') {
        i = appendQuoted(text, i, c, word);
      } else if (c == '#' && word.isEmpty()) {
        int lineEnd = text.indexOf('\n', i);
        i = lineEnd < 0 ? text.length() : lineEnd;
      } else if (Character.isWhitespace(c) || Character.isSpaceChar(c) || c == '\uFEFF') {
        words.add(word.toString());
        word.setLength(0);
      } else if (c == '\\' && i < text.length() && " \"'".indexOf(text.charAt(i)) >= 0) {
        word.append(text.charAt(i++));
      } else {
        word.append(c);
      }
    }
    words.add(word.toString());
    words.removeIf(String::isEmpty);
    return words;
  }

  private static int appendQuoted(String text, int from, char quote, StringBuilder word) {
    int i = from;
    while (i < text.length() && text.charAt(i) != quote) {
      if (quote == '"' && text.startsWith("\\\"", i)) {
        i++;
      }
      word.append(text.charAt(i++));
    }
    if (i == text.length()) {
      throw new InvalidSettingException("jvmFlags", "has a " + quote + " that is never closed");
    }
    return i + 1;
  }
}
