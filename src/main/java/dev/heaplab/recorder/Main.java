package dev.heaplab.recorder;

import dev.heaplab.recorder.agent.Agent;
import dev.heaplab.recorder.launcher.Launcher;

/** The jar's entry points. They must stay Java 8, to be able to speak on a JDK that is too old. */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) {
    if (isTooOld()) {
      System.exit(Launcher.REFUSED);
    }
    System.exit(Launcher.run(arguments));
  }

  /**
   * The stub calls this in each JVM that the command starts. One that is too old runs on
   * unrecorded.
   *
   * @param usedBytes what was live before the agent was loaded
   */
  public static void startAgent(String orders, long usedBytes) {
    if (!isTooOld()) {
      Agent.start(orders, usedBytes);
    }
  }

  private static boolean isTooOld() {
    String version = System.getProperty("java.specification.version");
    boolean tooOld = version.startsWith("1.") || Integer.parseInt(version) < Launcher.OLDEST_JDK;
    if (tooOld) {
      System.err.println("heaplab-recorder: " + Launcher.NEEDS_NEWER_JDK.replace("%s", version));
    }
    return tooOld;
  }
}
