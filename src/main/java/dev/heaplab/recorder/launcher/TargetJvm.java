package dev.heaplab.recorder.launcher;

import dev.heaplab.recorder.journal.Orders;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The JVM that the program runs on, which need not be the launcher's. */
record TargetJvm(int release, long maxHeapBytes) {
  static final int OLDEST_RELEASE = 22;

  /** The most that still has 4-byte references. */
  static final long MAX_HEAP_BYTES = 31L << 30;

  private static final int FIRST_WITH_COMPACT_HEADERS = 24;
  private static final long YOUNG_BYTES = 3L * Orders.SPACE_BYTES;
  private static final long INITIAL_HEAP_BYTES = 512 << 20;
  private static final Pattern RELEASE =
      Pattern.compile("java\\.specification\\.version = (?:1\\.)?(\\d+)");
  private static final Pattern MAX_HEAP = Pattern.compile("\\sMaxHeapSize\\s+:?= (\\d+)");
  private static final Pattern SIZES_HEAP =
      Pattern.compile("-Xm[sx].*|-XX:((Max|Initial)HeapSize|MaxRAM|M..RAMPercentage)=.*");

  /** Asks the JVM. It gets only the flags that size the heap, since agents must not run twice. */
  static TargetJvm probe(JavaCommand command) throws RefusalException, InterruptedException {
    ProcessBuilder builder = new ProcessBuilder().redirectErrorStream(true);
    List<String> flags = new ArrayList<>();
    for (String variable : List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS")) {
      flags.addAll(ArgumentFile.split(builder.environment().getOrDefault(variable, "")));
      builder.environment().remove(variable);
    }
    flags.addAll(command.options());
    flags.removeIf(SIZES_HEAP.asMatchPredicate().negate());
    flags.add(0, command.java());
    flags.addAll(List.of("-XX:+PrintFlagsFinal", "-XshowSettings:properties", "-version"));
    try {
      Process probe = builder.command(flags).start();
      String output = new String(probe.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
      if (probe.waitFor() != 0) {
        throw new RefusalException(command.java() + " does not start: " + output.strip());
      }
      return parse(output);
    } catch (IOException e) {
      throw new RefusalException(String.valueOf(e.getMessage()));
    }
  }

  static TargetJvm parse(String output) throws RefusalException {
    Matcher release = RELEASE.matcher(output);
    Matcher maxHeap = MAX_HEAP.matcher(output);
    if (!release.find() || !maxHeap.find()) {
      throw new RefusalException("the program's JVM is not HotSpot, which recording needs");
    }
    if (Integer.parseInt(release.group(1)) < OLDEST_RELEASE) {
      throw new RefusalException(Launcher.NEEDS_NEWER_JDK.replace("%s", release.group(1)));
    }
    return new TargetJvm(Integer.parseInt(release.group(1)), Long.parseLong(maxHeap.group(1)));
  }

  /** The flags that set the JVM up for recording, whatever came before them. */
  List<String> recordingFlags() {
    // Old alone is as large as the program's heap, so what fitted there fits here.
    long heapBytes = Math.min(MAX_HEAP_BYTES, maxHeapBytes + YOUNG_BYTES);
    List<String> flags =
        new ArrayList<>(
            List.of(
                "--enable-native-access=ALL-UNNAMED",
                "-XX:+UnlockExperimentalVMOptions",
                "-XX:-UseG1GC",
                "-XX:-UseParallelGC",
                "-XX:-UseZGC",
                "-XX:-UseShenandoahGC",
                "-XX:-UseEpsilonGC",
                "-XX:+UseSerialGC",
                "-Xmx" + heapBytes,
                "-Xms" + Math.min(heapBytes, INITIAL_HEAP_BYTES),
                "-XX:SoftMaxHeapSize=" + heapBytes,
                "-Xmn" + YOUNG_BYTES,
                // The agent must know which samples are still young.
                "-XX:SurvivorRatio=1",
                "-XX:TargetSurvivorRatio=100",
                "-XX:InitialTenuringThreshold=" + Orders.TENURING_THRESHOLD,
                "-XX:MaxTenuringThreshold=" + Orders.TENURING_THRESHOLD,
                "-XX:PretenureSizeThreshold=0",
                // With room to spare, a full collection is the agent's or else the program's.
                "-XX:MinHeapFreeRatio=60",
                "-XX:MaxHeapFreeRatio=100",
                "-XX:MetaspaceSize=1g",
                // Sizes in a recording are those of the default layout.
                "-XX:ObjectAlignmentInBytes=8",
                "-XX:+UseCompressedOops",
                // The checks take a downcall into JNI for a mistake.
                "-XX:-CheckJNICalls"));
    if (release >= FIRST_WITH_COMPACT_HEADERS) {
      flags.add("-XX:-UseCompactObjectHeaders");
    }
    return flags;
  }
}
