package dev.heaplab.workload.trace;

import dev.heaplab.runtime.result.Report;

/** Counts one kind of line that a replay passed over. */
final class SkippedLines {
  private long lines;
  private long firstLine;

  void add(long line) {
    firstLine = lines++ == 0 ? line : firstLine;
  }

  void report(Report report, String count, String what) {
    report.count(count, lines);
    if (lines > 0) {
      report.warn(
          "skipped %d %s %s, first at line %d"
              .formatted(lines, lines == 1 ? "line" : "lines", what, firstLine));
    }
  }
}
