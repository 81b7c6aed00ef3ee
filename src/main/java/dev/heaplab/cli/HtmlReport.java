package dev.heaplab.cli;

import static java.util.Objects.requireNonNullElse;

import dev.heaplab.hotspot.log.read.Pause;
import dev.heaplab.settings.Spelling;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A result as one page that loads nothing and runs nothing. */
final class HtmlReport {
  private static final double MIB = 1 << 20;
  private static final String HEAD =
      """
      <!doctype html>
      <html lang=en>
      <meta charset=utf-8>
      <meta name=viewport content="width=device-width, initial-scale=1">
      <title>HeapLab tuning</title>
      <style>
      :root { color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif }
      body { max-width: 52rem; margin: 2rem auto; padding: 0 1rem }
      pre { padding: .75rem; background: #8882; white-space: pre-wrap; overflow-wrap: anywhere; user-select: all }
      table { border-collapse: collapse }
      th, td { padding: .25rem .75rem; border-bottom: 1px solid #8884; text-align: right; white-space: nowrap }
      tr > :first-child, .words { text-align: left; white-space: normal }
      svg text { font-size: 11px; fill: currentColor }
      path { fill: none; stroke: currentColor; stroke-linecap: round }
      .grid { stroke: #8884 } .line { stroke-width: 1.5 } .dots { stroke-width: 6; opacity: .8 }
      .s0 { color: light-dark(#b4530a, #f0a050) } .s1 { color: light-dark(#1565c0, #70b0ff) } .s2 { color: #888 }
      </style>
      <h1>HeapLab tuning</h1>
      """;

  private HtmlReport() {}

  static String of(TuneReport report, List<Pause> before, List<Pause> after) {
    StringBuilder page = new StringBuilder(HEAD);
    page.append(
        "<p>Goal: %s. %d settings were simulated, and the program was run %d times, in %s.</p>\n"
            .formatted(
                Spelling.of(report.aim().goal()),
                report.settingsSimulated(),
                report.runs(),
                Summary.seconds((double) report.tuningMillis())));
    page.append(element("pre", String.join(" ", report.command())))
        .append(element("h2", Summary.headline(report)));
    page.append(report.jvmFlags().isEmpty() ? "" : element("pre", report.jvmFlags()));
    page.append("<table><tr><th>Measured<th>Present flags")
        .append(report.changes() ? "<th>These flags" : "");
    Summary.rows(report)
        .forEach(
            row ->
                page.append("<tr>")
                    .append(element("td", row.name()))
                    .append(element("td", row.before()))
                    .append(report.changes() ? element("td", row.after()) : ""));
    page.append("</table>\n");
    Summary.notes(report).forEach(note -> page.append(element("p", note)));
    page.append(
        new Plot("Each pause of one run", "s", "ms")
            .dots("Present flags", dots(before))
            .dots("These flags", report.changes() ? dots(after) : List.of())
            .html());
    page.append(trade(report).html());
    if (!report.trials().isEmpty()) {
      page.append(
          "<h2>Tried on the JVM</h2><table><tr><th>Flags<th>Predicted"
              + " pauses<th>Measured<th>Longest<th>Run time<th class=words>Objection");
      report.trials().forEach(trial -> page.append(row(trial)));
      page.append("</table>\n");
    }
    return page.toString();
  }

  private static List<Plot.Dot> dots(List<Pause> pauses) {
    return pauses.stream()
        .map(
            pause ->
                new Plot.Dot(requireNonNullElse(pause.startMillis(), 0.0) / 1000, pause.millis()))
        .toList();
  }

  private static Plot trade(TuneReport report) {
    return new Plot("Time in pauses against the maximum heap", "MiB", "ms")
        .dots(
            "Present flags",
            List.of(
                new Plot.Dot(
                    (double) report.presentHeapBytes() / MIB, report.before().pauseMillis())))
        .dots(
            "Measured trials",
            report.trials().stream()
                .flatMap(
                    trial ->
                        Stream.ofNullable(trial.measured())
                            .map(
                                run ->
                                    new Plot.Dot(
                                        (double) trial.heapBytes() / MIB, run.pauseMillis())))
                .toList())
        .line(
            "Predicted for the chosen collector",
            report.curve().stream()
                .map(
                    each ->
                        new Plot.Dot((double) each.heapBytes() / MIB, each.pauseMillis().millis()))
                .toList());
  }

  private static String row(TuneReport.Tried trial) {
    Figures run = trial.measured();
    Stream<String> measured =
        run == null
            ? Stream.of("", "", "")
            : Stream.of(
                Summary.millis(run.pauseMillis()),
                Summary.millis(run.maxPauseMillis()),
                Summary.seconds(run.elapsedMillis()));
    return "<tr>"
        + Stream.concat(
                Stream.of(trial.jvmFlags(), Summary.millis(trial.predictedPauseMillis().millis())),
                measured)
            .map(cell -> element("td", cell))
            .collect(Collectors.joining())
        + "<td class=words>"
        + escape(requireNonNullElse(trial.objection(), ""));
  }

  private static String element(String name, String text) {
    return "<%1$s>%2$s</%1$s>\n".formatted(name, escape(text));
  }

  /** For text between tags; none of the user's goes into an attribute. */
  private static String escape(String text) {
    return text.replace("&", "&amp;").replace("<", "&lt;");
  }
}
