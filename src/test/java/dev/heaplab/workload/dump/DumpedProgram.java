package dev.heaplab.workload.dump;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import javax.management.ObjectName;

/**
 * Fills a map with five objects an entry, dumps its own heap, and prints the JVM's class histogram.
 */
public final class DumpedProgram {
  private static final Map<Long, List<String>> DATA = new HashMap<>();
  private static final List<Thread> THREADS = new ArrayList<>();

  @SuppressWarnings("unused") // it only fills the heap
  private static byte[] array;

  private DumpedProgram() {}

  /** Runs this program in a new JVM, and returns what it printed. */
  public static String dump(Path file, int entries, String... flags) throws Exception {
    Files.deleteIfExists(file);
    List<String> command =
        new ArrayList<>(
            List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
    command.addAll(List.of("-XX:+UseSerialGC", "-XX:MarkSweepDeadRatio=0", "-Xshare:off"));
    command.addAll(List.of(flags));
    command.add("-cp");
    command.add(
        Path.of(DumpedProgram.class.getProtectionDomain().getCodeSource().getLocation().toURI())
            .toString());
    command.addAll(
        List.of(DumpedProgram.class.getName(), file.toString(), String.valueOf(entries)));
    return new String(
        new ProcessBuilder(command)
            .redirectErrorStream(true)
            .start()
            .getInputStream()
            .readAllBytes());
  }

  private static void park(int depth) {
    if (depth > 0) {
      park(depth - 1);
    }
    while (true) {
      LockSupport.park();
    }
  }

  /** Properties ask for {@code parked} virtual threads, and an array of {@code arrayBytes}. */
  public static void main(String[] args) throws Exception {
    array = new byte[Integer.getInteger("arrayBytes", 0)];
    for (int i = 0; i < Integer.getInteger("parked", 0); i++) {
      THREADS.add(Thread.startVirtualThread(() -> park(60)));
    }
    for (Thread thread : THREADS) {
      while (thread.getState() != Thread.State.WAITING) {
        Thread.sleep(1);
      }
    }
    for (long key = 0; key < Long.parseLong(args[1]); key++) {
      DATA.put(key + 1000, List.of(Long.toString(key * key)));
    }
    var diagnostics = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
    Object histogram =
        ManagementFactory.getPlatformMBeanServer()
            .invoke(
                new ObjectName("com.sun.management:type=DiagnosticCommand"),
                "gcClassHistogram",
                new Object[] {null},
                new String[] {String[].class.getName()});
    diagnostics.dumpHeap(args[0], true);
    System.out.println(histogram);
  }
}
