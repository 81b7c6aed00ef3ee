package dev.heaplab.cli;

import dev.heaplab.tuning.search.Reasons;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** A result in words, for the terminal and for the page. */
final class Summary {
  /** A figure under the present flags and under the chosen ones. */
  record Row(String name, String before, String after) {}

  private Summary() {}

  static String of(Figures run) {
    return "%s in %d pauses, the longest %s; %s in all"
        .formatted(
            millis(run.pauseMillis()),
            run.pauses(),
            millis(run.maxPauseMillis()),
            seconds(run.elapsedMillis()));
  }

  static String of(TuneReport report) {
    StringBuilder text = new StringBuilder("\n" + headline(report) + "\n\n");
    if (!report.jvmFlags().isEmpty()) {
      text.append("  ").append(report.jvmFlags()).append("\n\n");
    }
    String format = report.changes() ? "  %-18s %10s %10s%n" : "  %-18s %10s%n";
    text.append(report.changes() ? format.formatted("", "before", "after") : "");
    rows(report).forEach(row -> text.append(format.formatted(row.name, row.before, row.after)));
    text.append('\n');
    notes(report).forEach(note -> text.append(note).append('\n'));
    return text.toString();
  }

  static String headline(TuneReport report) {
    return report.changes()
        ? "Use these in place of your heap and collector flags:"
        : report.jvmFlags().isEmpty()
            ? "Keep the JVM's own choice of heap and collector."
            : "Keep your present flags:";
  }

  static List<Row> rows(TuneReport report) {
    return List.of(
        row(report, "Time in pauses", run -> millis(run.pauseMillis())),
        row(report, "Longest pause", run -> millis(run.maxPauseMillis())),
        row(report, "Full collections", run -> Long.toString(run.fullCollections())),
        row(report, "Run time", run -> seconds(run.elapsedMillis())),
        new Row(
            "Maximum heap",
            Reasons.size(report.presentHeapBytes()),
            Reasons.size(report.heapBytes())),
        row(
            report,
            "Resident memory",
            run ->
                run.peakResidentBytes() == 0 ? "unknown" : Reasons.size(run.peakResidentBytes())),
        row(report, "Runs measured", run -> Integer.toString(run.runs())));
  }

  private static Row row(TuneReport report, String name, Function<Figures, String> figure) {
    return new Row(name, figure.apply(report.before()), figure.apply(report.after()));
  }

  static List<String> notes(TuneReport report) {
    List<String> notes = new ArrayList<>(List.of(report.reason()));
    if (report.memoryLimitBytes() != null) {
      notes.add(
          "Give its container a memory limit of %s, which also covers a full heap."
              .formatted(Reasons.size(report.memoryLimitBytes())));
    }
    if (report.headroomPercent() > 0) {
      notes.add(
          "In the replay, these flags stand at least %d%% more live data than the %s recorded."
              .formatted(report.headroomPercent(), Reasons.size(report.maxLiveBytes())));
    }
    notes.addAll(report.warnings());
    return notes;
  }

  static String millis(double millis) {
    return String.format(Locale.ROOT, millis < 10 ? "%.1f ms" : "%.0f ms", millis);
  }

  static String seconds(double millis) {
    return String.format(Locale.ROOT, "%.2f s", millis / 1000);
  }
}
