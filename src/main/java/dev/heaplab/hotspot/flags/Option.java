package dev.heaplab.hotspot.flags;

import dev.heaplab.settings.Spelling;

/**
 * A JVM option found in pasted text.
 *
 * @param position its place among the text's words
 */
record Option(String text, int position, Reach reach, Source source) {
  /** How the JVM gets to see it, if it does. */
  enum Reach {
    COMMAND_LINE,
    /** In a variable that the JVM itself reads, and not its launcher. */
    ENVIRONMENT,
    /** It follows the main class or the jar. */
    PROGRAM,
    /** A prefix such as {@code 8-13:} keeps it for other versions of Java. */
    OTHER_VERSIONS
  }

  Option withText(String changed) {
    return new Option(changed, position, reach, source);
  }

  boolean reachesJvm() {
    return reach == Reach.COMMAND_LINE || reach == Reach.ENVIRONMENT;
  }

  /** The option as a message shows it. */
  String shown() {
    return Spelling.shorten(text);
  }

  boolean isProperty() {
    return text.startsWith("-D");
  }
}
