package dev.heaplab.recorder.launcher;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A {@code java} command, cut where the JVM's options end. Of two flags the later wins, so the
 * recorder's go into that cut, and the user's need not be understood.
 *
 * @param options with argument files expanded
 * @param program the main class, jar, module or source file, and its arguments
 * @param hadArgumentFile whether the options may be too long for a command line
 */
record JavaCommand(
    String java, List<String> options, List<String> program, boolean hadArgumentFile) {
  private static final Pattern JAVA = Pattern.compile("(?i)(.*[/\\\\])?javaw?(\\.exe)?");
  private static final Pattern VERSION = Pattern.compile("JAVA_VERSION=\"(?:1\\.)?(\\d{1,4})");
  private static final Pattern PROCESSOR = Pattern.compile("OS_ARCH=\"(\\w+)");
  private static final Set<String> TAKE_A_VALUE =
      Set.of(
          "-cp",
          "-classpath",
          "--class-path",
          "-p",
          "--module-path",
          "--upgrade-module-path",
          "--add-modules",
          "--enable-native-access",
          "--limit-modules",
          "--add-exports",
          "--add-opens",
          "--add-reads",
          "--patch-module",
          "--source");

  static boolean isJava(String program) {
    return JAVA.matcher(program).matches();
  }

  static JavaCommand parse(List<String> command) throws RefusalException {
    String java = command.get(0);
    List<String> options = new ArrayList<>();
    boolean expanding = true;
    boolean hadFile = false;
    boolean isValue = false;
    for (int i = 1; i < command.size(); i++) {
      String argument = command.get(i);
      List<String> words = List.of(argument);
      if (expanding && argument.startsWith("@@")) {
        words = List.of(argument.substring(1));
      } else if (expanding && argument.startsWith("@") && argument.length() > 1) {
        words = read(argument.substring(1));
        hadFile = true;
      }
      for (int w = 0; w < words.size(); w++) {
        String word = words.get(w);
        if (!isValue && startsProgram(word)) {
          List<String> program = new ArrayList<>(words.subList(w, words.size()));
          program.addAll(command.subList(i + 1, command.size()));
          return new JavaCommand(java, options, program, hadFile);
        }
        options.add(word);
        expanding &= !word.equals("--disable-@files");
        isValue = !isValue && TAKE_A_VALUE.contains(word);
      }
    }
    throw new RefusalException("the command names no main class, jar or module");
  }

  private static boolean startsProgram(String word) {
    return !word.startsWith("-")
        || word.equals("-m")
        || word.equals("--module")
        || word.startsWith("--module=");
  }

  private static List<String> read(String file) throws RefusalException {
    try {
      return ArgumentFile.read(Path.of(file));
    } catch (IOException e) {
      throw new RefusalException("cannot read the argument file " + file + " (" + e + ")");
    }
  }

  OptionalInt release() {
    return described(VERSION).stream().mapToInt(Integer::parseInt).findFirst();
  }

  Optional<String> processor() {
    return described(PROCESSOR);
  }

  /** An entry of the JDK's own {@code release} file, if that can be found. */
  private Optional<String> described(Pattern entry) {
    Optional<Path> found = SearchPath.ofThisProcess().find(java);
    if (found.isEmpty()) {
      return Optional.empty();
    }
    try {
      Matcher value =
          entry.matcher(Files.readString(found.get().toRealPath().resolveSibling("../release")));
      return value.find() ? Optional.of(value.group(1)) : Optional.empty();
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  /** The command with more flags. It may write an argument file at the path given. */
  List<String> with(List<String> flags, Path argumentFile) throws IOException {
    List<String> command = new ArrayList<>(List.of(java));
    if (hadArgumentFile) {
      ArgumentFile.write(argumentFile, options);
      command.add("@" + argumentFile);
    } else {
      command.addAll(options);
    }
    // Keeps -jar next to its file.
    boolean endsWithJar = command.get(command.size() - 1).equals("-jar");
    command.addAll(command.size() - (endsWithJar ? 1 : 0), flags);
    command.addAll(program);
    return command;
  }
}
