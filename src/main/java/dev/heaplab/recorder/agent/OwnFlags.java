package dev.heaplab.recorder.agent;

import dev.heaplab.recorder.journal.Orders;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Picks the flags that shape the heap out of a JVM's arguments. Only switches and numbers pass, so
 * that no path, property or secret can get into a recording.
 */
final class OwnFlags {
  /** HotSpot's default on 64-bit platforms. */
  private static final long USUAL_METASPACE_BYTES = 21 << 20;

  private static final String NUMBER = "[0-9.]+[kKmMgGtT]?";
  private static final Pattern PLAIN =
      Pattern.compile("-Xm[snx]" + NUMBER + "|-XX:[+-]\\w+|-XX:\\w+=" + NUMBER);
  private static final Pattern OF_THE_HEAP =
      Pattern.compile(
          "^-Xm|GC|G1|Heap|RAM|NewSize|NewRatio|OldSize|Survivor|[Tt]enur|[TP]LAB|Compressed|"
              + "CompactObject|ObjectAlignment|Metaspace|MarkSweep|AdaptiveSize|ServerClassMachine|"
              + "ActiveProcessorCount|CondCardMark|SoftRef|SizeIncrement|UnlockExperimental");
  private static final Pattern ONLY_REPORTS = Pattern.compile("Print|Dump|Log|Verify|CodeHeap");
  private static final Pattern METASPACE = Pattern.compile("-XX:MetaspaceSize=(\\d{1,12})(\\D?)");

  private final List<String> flags = new ArrayList<>();

  OwnFlags(List<String> arguments) {
    boolean recorders = false;
    for (String argument : arguments) {
      recorders =
          argument.equals(Orders.FIRST_FLAG) || (recorders && !argument.equals(Orders.LAST_FLAG));
      if (!recorders
          && PLAIN.matcher(argument).matches()
          && OF_THE_HEAP.matcher(argument).find()
          && !ONLY_REPORTS.matcher(argument).find()) {
        // Of two that are the same, the later counts.
        flags.remove(argument);
        flags.add(argument);
      }
    }
  }

  String text() {
    return String.join(" ", flags);
  }

  long metaspaceBytes() {
    long bytes = USUAL_METASPACE_BYTES;
    for (String flag : flags) {
      Matcher given = METASPACE.matcher(flag);
      if (given.matches()) {
        String unit = given.group(2).toLowerCase(Locale.ROOT);
        bytes =
            Long.parseLong(given.group(1))
                << (unit.isEmpty() ? 0 : 10 * (1 + "kmgt".indexOf(unit)));
      }
    }
    return bytes;
  }
}
