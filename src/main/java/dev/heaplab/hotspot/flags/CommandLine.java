package dev.heaplab.hotspot.flags;

import dev.heaplab.hotspot.flags.Option.Reach;
import dev.heaplab.hotspot.flags.Word.Kind;
import dev.heaplab.hotspot.flags.Word.Place;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Decides which of a text's options reach the JVM, and in which order. All do, but for those that
 * follow the program's name in a command.
 */
final class CommandLine {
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
  private static final Pattern ARGUMENT_FILE = Pattern.compile("@[\\w~$-]*+[./\\\\].*");
  private static final Pattern NAMES_PROGRAM =
      Pattern.compile("(?i).*(MAIN|CLASS|JAR|APP)(_?(NAME|FILE|PATH))?");
  private static final Pattern OPTIONS_PROPERTY =
      Pattern.compile("(?i)[a-z]\\w*+\\.[\\w.-]*(opts|options|jvmargs)[=:]?");
  private static final Set<String> KEYS_OF_A_SERVICE =
      Set.of("image:", "build:", "environment:", "env:");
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

  /** An option, and the run of options that it is part of. */
  private record Found(String text, int position, Reach reach, Run run) {}

  /** A {@link Source} while it is being read. */
  private final class Run {
    final String name;
    final int start = at;
    final int service = services;
    final boolean inCommand = part == Part.JVM_OPTIONS;
    final boolean conditional = openTests > 0;
    boolean appends;
    boolean hasOptions;

    Run(String name) {
      this.name = name;
    }

    Source source() {
      boolean placed = inCommand || passedToJvmAt.containsKey(name);
      return new Source(start, name, service, placed, appends, conditional);
    }
  }

  private final List<Word> words;
  private final int jdk;
  private final List<Found> found = new ArrayList<>();
  private final Set<String> unread = new LinkedHashSet<>();
  private final Set<String> filledVariables = new HashSet<>();
  private final Map<String, Integer> passedToJvmAt = new HashMap<>();
  private final Set<String> passedToProgram = new HashSet<>();
  private final Map<Integer, List<String>> commandsWithFlags = new TreeMap<>();
  private Part part = Part.NO_COMMAND;
  private int commandStart;
  private int laterProgram;
  private int at;
  private int openTests;
  private int services;
  private final Set<String> keysOfService = new HashSet<>();
  private Run run = new Run("");

  CommandLine(List<Word> words, int jdk) {
    this.words = words;
    this.jdk = jdk;
    for (; at < words.size(); at++) {
      read(at, words.get(at));
    }
  }

  static boolean isReadByJvm(String variable) {
    return TURNS.containsKey(variable);
  }

  /** In the order in which a JVM reads them, so that the last of each wins. */
  List<Option> options() {
    return found.stream()
        .sorted(
            Comparator.comparingInt((Found each) -> TURNS.getOrDefault(each.run().name, 0))
                .thenComparingInt(
                    each -> passedToJvmAt.getOrDefault(each.run().name, each.position())))
        .map(this::withReachOfVariable)
        .toList();
  }

  private Option withReachOfVariable(Found each) {
    String name = each.run().name;
    boolean onlyToProgram =
        passedToProgram.contains(name) && !passedToJvmAt.containsKey(name) && !isReadByJvm(name);
    return new Option(
        each.text(),
        each.position(),
        onlyToProgram ? Reach.PROGRAM : each.reach(),
        each.run().source());
  }

  /** The files and variables of further options that a command names, and the text lacks. */
  List<String> unread() {
    return unread.stream().filter(word -> !filledVariables.contains(referenced(word))).toList();
  }

  boolean hasCommand() {
    return words.stream().anyMatch(Word::isJava);
  }

  /** The {@code -X} options of each command that has some. */
  List<String> commandsWithFlags() {
    return commandsWithFlags.values().stream().map(flags -> String.join(" ", flags)).toList();
  }

  private void read(int index, Word word) {
    if (endsCommand(word)) {
      part = Part.NO_COMMAND;
    }
    if (run.hasOptions
        && !run.name.isEmpty()
        && (word.kind() == Kind.CLOSING_QUOTE || word.place() == Place.NEW_LINE)) {
      enter("");
    }
    if (word.kind() == Kind.OPTION) {
      add(index, word);
    } else if (word.kind() == Kind.PLAIN) {
      followStructure(word.text());
      switch (part) {
        case NO_COMMAND -> readOutsideCommand(index, word);
        case JVM_OPTIONS -> readAmongOptions(index, word.text());
        case PROGRAM_ARGUMENTS -> readAmongArguments(word.text());
      }
    }
  }

  /** Just enough of a script or a YAML file to tell where it has alternatives, or another JVM. */
  private void followStructure(String text) {
    if (text.equalsIgnoreCase("if") || text.equals("case")) {
      openTests++;
    } else if (text.equals("fi") || text.equals("esac")) {
      openTests = Math.max(0, openTests - 1);
    } else if (KEYS_OF_A_SERVICE.contains(text) && !keysOfService.add(text)) {
      services++;
      keysOfService.retainAll(Set.of(text));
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
    if (isReadByJvm(run.name) && !run.name.equals(LAUNCHER_VARIABLE)) {
      reach = Reach.ENVIRONMENT;
    }
    if (index > 0 && word.place() == Place.SAME_LINE && isForOtherVersions(words.get(index - 1))) {
      reach = Reach.OTHER_VERSIONS;
    }
    found.add(new Found(word.text(), index, reach, run));
    run.hasOptions = true;
    if (!run.name.isEmpty()) {
      filledVariables.add(run.name);
    }
    if (part == Part.JVM_OPTIONS && word.text().startsWith("-X")) {
      commandsWithFlags.computeIfAbsent(commandStart, _ -> new ArrayList<>()).add(word.text());
    }
  }

  /** Elasticsearch's {@code 8:}, {@code 8-13:} and {@code 17-:}. */
  private boolean isForOtherVersions(Word prefix) {
    Matcher range = VERSIONS.matcher(prefix.text());
    if (!range.matches()) {
      return false;
    }
    String last = range.group(2) == null ? range.group(1) : range.group(3);
    return jdk < Integer.parseInt(range.group(1)) || (last != null && jdk > Integer.parseInt(last));
  }

  private void readOutsideCommand(int index, Word word) {
    String text = word.text();
    Matcher name = VARIABLE.matcher(text);
    if (word.isJava()) {
      part = Part.JVM_OPTIONS;
      commandStart = index;
      enter("");
    } else if (namesProgram(text) || text.equals("java_command:")) {
      part = Part.PROGRAM_ARGUMENTS;
      enter("");
    } else if (ARGUMENT_FILE.matcher(text).matches()) {
      unread.add(text);
    } else if (name.matches()) {
      enter(name.group(1));
      run.appends =
          text.contains("+=")
              || referenced(text.substring(name.end(1)).replaceFirst("^=", "")).equals(run.name);
      if (text.contains("=")) {
        filledVariables.add(run.name);
      }
    } else if (OPTIONS_PROPERTY.matcher(text).matches()) {
      enter(text.replaceFirst("[=:]$", ""));
    } else if (!run.name.isEmpty() && referenced(text).equals(run.name)) {
      run.appends = !run.hasOptions;
    } else if (!text.startsWith("-") && referenced(text).isEmpty() && !leadsToValue(text)) {
      enter("");
    }
  }

  /** What may stand between a variable's name and its value, in YAML, JSON or a script. */
  private static boolean leadsToValue(String text) {
    return text.startsWith("value") || text.chars().noneMatch(Character::isLetter);
  }

  private void enter(String name) {
    run = new Run(name);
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
      if (!NAMES_PROGRAM.matcher(referenced(text)).matches()) {
        unread.add(text);
      }
    } else if (text.startsWith("@") && text.length() > 1) {
      unread.add(text);
    } else if (text.startsWith("-")) {
      found.add(new Found(text, index, Reach.COMMAND_LINE, run));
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
