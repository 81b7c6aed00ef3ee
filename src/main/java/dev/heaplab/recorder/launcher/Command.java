package dev.heaplab.recorder.launcher;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A command that starts Java, directly or through a script, and how to give its JVMs more flags. Of
 * two flags the later wins, so those go last, and the user's need not be understood.
 */
public final class Command {
  /** Undoes whichever collector was chosen, since a JVM refuses to start with two. */
  public static final List<String> NO_COLLECTOR =
      List.of(
          "-XX:+UnlockExperimentalVMOptions",
          "-XX:-UseSerialGC",
          "-XX:-UseParallelGC",
          "-XX:-UseG1GC",
          "-XX:-UseZGC",
          "-XX:-UseShenandoahGC",
          "-XX:-UseEpsilonGC");

  static final String IGNORE_UNKNOWN = "-XX:+IgnoreUnrecognizedVMOptions";

  /** A JVM reads this after its command line, and the other two variables before. */
  private static final String LAST_VARIABLE = "_JAVA_OPTIONS";

  private static final Pattern BATCH_FILE = Pattern.compile("(?i).*\\.(bat|cmd)");

  static {
    // Otherwise Java on Windows drops an argument's quotes, and lets a script's shell act on its &.
    System.setProperty("jdk.lang.Process.allowAmbiguousCommands", "false");
  }

  private final List<String> words;
  private final @Nullable JavaCommand java;

  private Command(List<String> words, @Nullable JavaCommand java) {
    this.words = words;
    this.java = java;
  }

  public static Command of(List<String> words) throws RefusalException {
    return of(words, SearchPath.ofThisProcess());
  }

  static Command of(List<String> given, SearchPath path) throws RefusalException {
    List<String> words = new ArrayList<>(given);
    words.set(0, path.complete(given.get(0)));
    if (BATCH_FILE.matcher(words.get(0)).matches()
        && words.stream().anyMatch(word -> word.contains("\""))) {
      throw new RefusalException(
          "an argument with a quote in it cannot be passed to a batch file unchanged; put the"
              + " command into a batch file of its own, and give that");
    }
    return new Command(
        List.copyOf(words), JavaCommand.isJava(words.get(0)) ? JavaCommand.parse(words) : null);
  }

  /** Whether the command is something other than {@code java}, which may start any JVMs. */
  public boolean isScript() {
    return java == null;
  }

  /** The JDK's feature release, where that can be told without starting it. */
  public OptionalInt release() {
    return java == null ? OptionalInt.empty() : java.release();
  }

  /** What the JDK is built for, which under emulation is not the recorder's own processor. */
  String processor() {
    return Optional.ofNullable(java)
        .flatMap(JavaCommand::processor)
        .orElse(System.getProperty("os.arch"));
  }

  /** The JVM's options that stand in the command itself. */
  List<String> options() {
    return java == null ? List.of() : java.options();
  }

  /**
   * The command with more flags. Those of a script reach every JVM that it starts, each of which
   * says so in a line on its standard error.
   *
   * @param scratch a folder that lasts as long as the JVMs, in which a file of options may be put
   */
  public ProcessBuilder builder(List<String> flags, Path scratch) throws IOException {
    ProcessBuilder builder = new ProcessBuilder(words);
    String inherited = builder.environment().getOrDefault(LAST_VARIABLE, "").strip();
    if (flags.isEmpty()) {
      return builder;
    }
    Path file = Files.createTempFile(scratch, "options", "").toAbsolutePath();
    if (java != null && inherited.isEmpty()) {
      return builder.command(java.with(flags, file));
    }
    Files.write(file, flags.stream().map(Command::quote).toList(), ArgumentFile.CHARSET);
    // JDK 8 knows no file of options, and must start all the same.
    String tolerance = flags.contains(IGNORE_UNKNOWN) ? " " + IGNORE_UNKNOWN : "";
    String options = inherited + tolerance + " " + quote("-XX:VMOptionsFile=" + file);
    builder.environment().put(LAST_VARIABLE, options.strip());
    return builder;
  }

  /** As the JVM itself splits options: it knows quotes of both kinds, and no escapes. */
  private static String quote(String flag) {
    return flag.matches("[^\\s'\"]+") ? flag : '"' + flag.replace("\"", "\"'\"'\"") + '"';
  }
}
