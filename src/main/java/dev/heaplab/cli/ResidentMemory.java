package dev.heaplab.cli;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The most resident memory that each of some processes was seen to have. */
final class ResidentMemory {
  private static final Pattern HIGH_WATER_MARK = Pattern.compile("VmHWM:\\s*(\\d+) kB");
  private static final boolean HAS_PROC = Files.exists(Path.of("/proc/self/status"));

  private final Map<Long, Long> peakBytes = new HashMap<>();

  /**
   * Linux keeps the peak itself. Elsewhere only the present size is known, and is dear to ask for.
   */
  static Duration interval() {
    return Duration.ofMillis(HAS_PROC ? 50 : 500);
  }

  void sample(List<ProcessHandle> processes) {
    for (ProcessHandle process : processes) {
      try {
        peakBytes.merge(process.pid(), kibibytes(process.pid()) << 10, Math::max);
      } catch (IOException _) {
        // It has just ended.
      }
    }
  }

  private static long kibibytes(long pid) throws IOException {
    if (HAS_PROC) {
      Matcher mark =
          HIGH_WATER_MARK.matcher(
              Files.readString(
                  Path.of("/proc", Long.toString(pid), "status"), StandardCharsets.ISO_8859_1));
      return mark.find() ? Long.parseLong(mark.group(1)) : 0;
    }
    try (BufferedReader answer =
        new ProcessBuilder("ps", "-o", "rss=", "-p", Long.toString(pid)).start().inputReader()) {
      return answer
          .lines()
          .map(String::strip)
          .filter(line -> line.matches("\\d+"))
          .mapToLong(Long::parseLong)
          .sum();
    }
  }

  /** 0 if it was never seen. */
  long peakBytes(long pid) {
    return peakBytes.getOrDefault(pid, 0L);
  }
}
