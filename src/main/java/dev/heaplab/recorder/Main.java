package dev.heaplab.recorder;

import dev.heaplab.recorder.launcher.Launcher;

/** The jar's entry point. It must stay Java 8, to be able to speak on a JDK that is too old. */
public final class Main {
  private static final int OLDEST_LAUNCHING_JDK = 17;

  private Main() {}

  public static void main(String[] arguments) {
    String version = System.getProperty("java.specification.version");
    if (version.startsWith("1.") || Integer.parseInt(version) < OLDEST_LAUNCHING_JDK) {
      System.err.println("heaplab-recorder: " + Launcher.NEEDS_NEWER_JDK.replace("%s", version));
      System.exit(Launcher.REFUSED);
    }
    System.exit(Launcher.run(arguments));
  }
}
