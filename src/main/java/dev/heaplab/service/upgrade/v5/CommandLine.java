package dev.heaplab.service.upgrade.v5;

import dev.heaplab.service.upgrade.v5.Option.Reach;
import dev.heaplab.service.upgrade.v5.Word.Kind;
import dev.heaplab.service.upgrade.v5.Word.Place;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Decides which of a text's options reach the JVM, and in which order. All do, but for those that
 * follow the program's name in a command.
 */
final class CommandLine {
  private static final int JAVA_VERSION = 25;

  private static final String LAUNCHER_VARIABLE = "JDK_JAVA_OPTIONS";

  /** The variables that a JVM reads by itself, before (-) or after (+) its command line. */
  private static final Map<String, Integer> TURNS =
      Map.of("JAVA_TOOL_OPTIONS", -2, LAUNCHER_VARIABLE, -1, "_JAVA_OPTIONS", 1);

  private static final Pattern VARIABLE =
      Pattern.compile("(?:.*[=:])?([A-Z_][A-Z0-9_]*+)\\+?[=:]?(?:\\(|\\$.*)?");
  private static final Pattern REFERENCE = Pattern.compile("\\$[{(]?([A-Za-z_]\\w*)[})]?|%(\\w+)%");
  private static final Pattern VERSIONS = Pattern.compile("(\\d{1,3})(-(\\d{1,3})?)?:");
  private static final Pattern CERTAIN_MAIN =
      Pattern.compile("[a-z][\\w.]*\\.[A-Z][\\w$]*+|.*\\.java");
  private static final Pattern POSSIBLE_MAIN =
      Pattern.compile("[A-Z][\\w$.]*|[a-z]\\w*\\.[\\w$.]+");
  private static final Set<String> CLASS_PATH = Set.of("-cp", "-classpath", "--class-path");
  private static final Set<String> TAKES_A_VALUE =
      Set.of(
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

  private enum Part {
    NO_COMMAND,
    JVM_OPTIONS,
    PROGRAM_ARGUMENTS
  }

  /** An option, and the variable whose value it is part of, if any. */
  private record Found(Option option, String variable) {}

  private final List<Word> words;
  private final List<Found> found = new ArrayList<>();
  private final Map<String, Integer> passedToJvmAt = new HashMap<>();
  private final Set<String> passedToProgram = new HashSet<>();
  private Part part = Part.NO_COMMAND;
  private int laterProgram;
  private String variable = "";
  private boolean variableHasOptions;

  CommandLine(List<Word> words) {
    this.words = words;
    for (int i = 0; i < words.size(); i++) {
      read(i, words.get(i));
    }
  }

  /** In the order in which a JVM reads them, so that the last of each wins. */
  List<Option> options() {
    return found.stream()
        .sorted(
            Comparator.comparingInt((Found each) -> TURNS.getOrDefault(each.variable(), 0))
                .thenComparingInt(
                    each -> passedToJvmAt.getOrDefault(each.variable(), each.option().position())))
        .map(this::withReachOfVariable)
        .toList();
  }

  private Option withReachOfVariable(Found each) {
    String name = each.variable();
    return passedToProgram.contains(name)
            && !passedToJvmAt.containsKey(name)
            && !TURNS.containsKey(name)
        ? new Option(each.option().text(), each.option().position(), Reach.PROGRAM)
        : each.option();
  }

  private void read(int index, Word word) {
    if (endsCommand(word)) {
      part = Part.NO_COMMAND;
    }
    if (variableHasOptions
        && (word.kind() == Kind.CLOSING_QUOTE || word.place() == Place.NEW_LINE)) {
      enter("");
    }
    if (word.kind() == Kind.OPTION) {
      add(index, word);
    } else if (word.kind() == Kind.PLAIN) {
      switch (part) {
        case NO_COMMAND -> readOutsideCommand(word);
        case JVM_OPTIONS -> readAmongOptions(index, word.text());
        case PROGRAM_ARGUMENTS -> readAmongArguments(word.text());
      }
    }
  }

  /** A command goes on over lines that hold more of its arguments. */
  private static boolean endsCommand(Word word) {
    String text = word.text();
    if (word.place() == Place.SAME_LINE || word.kind() == Kind.TERMINATOR) {
      return word.kind() == Kind.TERMINATOR;
    }
    boolean isKey = text.endsWith(":") || text.contains("=");
    return !text.startsWith("-") && (isKey || word.place() != Place.LIST_ITEM);
  }

  private void add(int index, Word word) {
    Reach reach = part == Part.PROGRAM_ARGUMENTS ? Reach.PROGRAM : Reach.COMMAND_LINE;
    if (TURNS.containsKey(variable) && !variable.equals(LAUNCHER_VARIABLE)) {
      reach = Reach.ENVIRONMENT;
    }
    if (index > 0 && word.place() == Place.SAME_LINE && isForOtherVersions(words.get(index - 1))) {
      reach = Reach.OTHER_VERSIONS;
    }
    found.add(new Found(new Option(word.text(), index, reach), variable));
    variableHasOptions |= !variable.isEmpty();
  }

  /** Elasticsearch's {@code 8:}, {@code 8-13:} and {@code 17-:}. */
  private static boolean isForOtherVersions(Word prefix) {
    Matcher range = VERSIONS.matcher(prefix.text());
    if (!range.matches()) {
      return false;
    }
    String last = range.group(2) == null ? range.group(1) : range.group(3);
    return JAVA_VERSION < Integer.parseInt(range.group(1))
        || (last != null && JAVA_VERSION > Integer.parseInt(last));
  }

  private void readOutsideCommand(Word word) {
    String text = word.text();
    Matcher name = VARIABLE.matcher(text);
    if (word.isJava()) {
      part = Part.JVM_OPTIONS;
      enter("");
    } else if (namesProgram(text) || text.equals("java_command:")) {
      part = Part.PROGRAM_ARGUMENTS;
      enter("");
    } else if (text.startsWith("@") && text.length() > 1) {
      return;
    } else if (name.matches()) {
      enter(name.group(1));
    } else if (!text.startsWith("-") && referenced(text).isEmpty() && !leadsToValue(text)) {
      enter("");
    }
  }

  /** What may stand between a variable's name and its value, in YAML, JSON or a script. */
  private static boolean leadsToValue(String text) {
    return text.startsWith("value") || text.chars().noneMatch(Character::isLetter);
  }

  private void enter(String name) {
    variable = name;
    variableHasOptions = false;
  }

  private void readAmongOptions(int index, String text) {
    String previous = previous(index).text();
    if (TAKES_A_VALUE.contains(previous) || CLASS_PATH.contains(previous)) {
      return;
    }
    if (namesProgram(text) || text.equals("-m") || isMainClass(index)) {
      part = Part.PROGRAM_ARGUMENTS;
    } else if (!referenced(text).isEmpty()) {
      passedToJvmAt.put(referenced(text), index);
    } else if (text.startsWith("-")) {
      found.add(new Found(new Option(text, index, Reach.COMMAND_LINE), ""));
    }
  }

  private void readAmongArguments(String text) {
    if (!referenced(text).isEmpty()) {
      passedToProgram.add(referenced(text));
    }
  }

  private Word previous(int index) {
    int i = index - 1;
    while (words.get(i).kind() == Kind.CLOSING_QUOTE) {
      i--;
    }
    return words.get(i);
  }

  private static boolean namesProgram(String text) {
    return text.equals("-jar") || text.equals("--module") || text.startsWith("--module=");
  }

  /**
   * {@code ps} prints no quotes, so in {@code -Dname=My App} the second word is the main class only
   * if the command names no program later.
   */
  private boolean isMainClass(int index) {
    String text = words.get(index).text();
    if (CERTAIN_MAIN.matcher(text).matches()) {
      return true;
    }
    if (!POSSIBLE_MAIN.matcher(text).matches()) {
      return false;
    }
    Word before = previous(index);
    boolean mayBeCutValue =
        before.kind() == Kind.PLAIN ? !before.isJava() : before.text().contains("=");
    return !mayBeCutValue || !namesProgramAfter(index);
  }

  private boolean namesProgramAfter(int index) {
    for (int i = index + 1;
        laterProgram <= index && i < words.size() && !endsCommand(words.get(i));
        i++) {
      String text = words.get(i).text();
      if (namesProgram(text)
          || text.equals("-m")
          || CLASS_PATH.contains(text)
          || CERTAIN_MAIN.matcher(text).matches()
          || (words.get(i - 1).kind() == Kind.OPTION && POSSIBLE_MAIN.matcher(text).matches())) {
        laterProgram = i;
      }
    }
    return laterProgram > index;
  }

  /** The variable that a word such as {@code $JAVA_OPTS} stands for, or nothing. */
  private static String referenced(String text) {
    Matcher reference = REFERENCE.matcher(text);
    return reference.matches() ? reference.group(reference.group(1) == null ? 2 : 1) : "";
  }
}
