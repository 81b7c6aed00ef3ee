package dev.heaplab.recorder.launcher;

import dev.heaplab.recorder.format.Store;
import dev.heaplab.recorder.journal.Orders;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The flags that set a JVM up for recording, whatever came before them. */
final class Injection {
  /** The most that still has 4-byte references. The stub has this and the young size too. */
  static final long MAX_HEAP_BYTES = 31L << 30;

  private static final long YOUNG_BYTES = 3L * Orders.SPACE_BYTES;
  private static final Pattern MAX_HEAP =
      Pattern.compile("(?:-Xmx|-XX:MaxHeapSize=)(\\d{1,15})([kmgt]?)", Pattern.CASE_INSENSITIVE);

  private static final List<String> FOR_LOOKING =
      List.of(
          "-XX:+UseSerialGC",
          // The stub adds this to the heap.
          "-Xmn" + YOUNG_BYTES,
          // The agent must know which samples are still young.
          "-XX:SurvivorRatio=1",
          "-XX:TargetSurvivorRatio=100",
          "-XX:InitialTenuringThreshold=" + Orders.TENURING_THRESHOLD,
          "-XX:MaxTenuringThreshold=" + Orders.TENURING_THRESHOLD,
          "-XX:PretenureSizeThreshold=0",
          // A full collection leaves just what is live, and gives no memory back under a reader.
          "-XX:MarkSweepDeadRatio=0",
          "-XX:MinHeapFreeRatio=60",
          "-XX:MaxHeapFreeRatio=100",
          "-XX:MetaspaceSize=1g",
          "-XX:GCCardSizeInBytes=" + Store.BLOCK_BYTES,
          // Sizes in a recording are those of the default layout.
          "-XX:ObjectAlignmentInBytes=8",
          "-XX:+UseCompressedOops",
          "-XX:-UseCompactObjectHeaders",
          // An archive of classes that was made under these flags must not replace the user's.
          "-XX:ArchiveClassesAtExit=",
          "-XX:-AutoCreateSharedArchive",
          "-XX:-RecordDynamicDumpInfo",
          // The walk holds a local reference to every class, which the checks take for a leak.
          "-XX:-CheckJNICalls");

  private Injection() {}

  /** Unpacks the stub among the journals. */
  static List<String> flags(Command command, Orders orders) throws IOException, RefusalException {
    // A script's JDK is not known in advance, and the older ones lack some of these flags.
    List<String> flags = new ArrayList<>(List.of(Orders.FIRST_FLAG, Command.IGNORE_UNKNOWN));
    flags.addAll(Command.NO_COLLECTOR);
    flags.addAll(FOR_LOOKING);
    if (givenMaxHeapBytes(command) > MAX_HEAP_BYTES) {
      Console.say("the heap is cut to 31 GiB, the most that HeapLab simulates");
      flags.addAll(
          List.of("-Xmx" + MAX_HEAP_BYTES, "-Xms1g", "-XX:SoftMaxHeapSize=" + MAX_HEAP_BYTES));
    }
    String jar = Injection.class.getProtectionDomain().getCodeSource().getLocation().toString();
    String url = URI.create(jar).toASCIIString();
    flags.add(
        "-agentpath:"
            + unpackStub(orders.journals(), command.processor())
            + "="
            + url
            + "|"
            + orders.encode());
    flags.add(Orders.LAST_FLAG);
    return flags;
  }

  private static double givenMaxHeapBytes(Command command) {
    double bytes = 0;
    for (String option : command.options()) {
      Matcher size = MAX_HEAP.matcher(option);
      if (size.matches()) {
        String unit = size.group(2).toLowerCase(Locale.ROOT);
        int shift = unit.isEmpty() ? 0 : 10 * (1 + "kmgt".indexOf(unit));
        bytes = Math.scalb(Double.parseDouble(size.group(1)), shift);
      }
    }
    return bytes;
  }

  private static Path unpackStub(Path folder, String processor)
      throws IOException, RefusalException {
    String system = System.getProperty("os.name");
    String name = stubName(system, processor);
    try (InputStream stub = Injection.class.getResourceAsStream("stubs/" + name)) {
      if (stub == null) {
        throw new RefusalException(
            "this is %s on %s; the recorder runs on Linux, macOS and Windows, on x64 and aarch64"
                .formatted(system, processor));
      }
      Files.copy(stub, folder.resolve(name));
      return folder.resolve(name);
    }
  }

  static String stubName(String system, String processor) {
    String arch = processor.matches("amd64|x86_64") ? "x64" : processor;
    if (system.startsWith("Windows")) {
      return "windows-" + arch + ".dll";
    }
    return system.startsWith("Mac")
        ? "macos-" + arch + ".dylib"
        : system.toLowerCase(Locale.ROOT) + "-" + arch + ".so";
  }
}
