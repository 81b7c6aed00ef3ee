package dev.heaplab.check;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A check's result, laid out for a terminal. */
final class TextReport {
  private final List<String> paragraphs = new ArrayList<>();

  private TextReport() {}

  static String of(CheckResult result) {
    TextReport report = new TextReport();
    report.paragraphs.add(
        "%s under %s (executions: %s)"
            .formatted(result.verdict(), result.model(), result.executions()));
    if (result.violation() != null) {
      report.violation("", result.violation());
    }
    if (result.witness() != null && !result.witness().equals(result.violation())) {
      report.violation("", result.witness());
    }
    if (result.scenarios() != null) {
      report.table(
          List.of("scenario", "verdict", "executions"),
          result.scenarios().stream()
              .map(row -> List.of(row.name(), row.verdict(), Long.toString(row.executions()))));
    }
    if (result.outcomes() != null && !result.outcomes().isEmpty()) {
      report.outcomes(result.outcomes());
    }
    if (result.observed() != null) {
      report.paragraphs.add("The condition's state is " + result.observed() + " reached.");
    }
    if (result.weakest() != null) {
      report.table(
          List.of("site", "weakest safe ordering"),
          result.weakest().entrySet().stream()
              .map(site -> List.of(site.getKey(), site.getValue())));
    }
    if (result.instructions() != null) {
      report.table(
          List.of("site", "ordering given", "aarch64", "x86"),
          result.instructions().stream()
              .map(
                  row ->
                      List.of(
                          row.site(), row.ordering(), saving(row.aarch64()), saving(row.x86()))));
    }
    if (result.weakestLitmus() != null && result.weakestLitmus().source() != null) {
      report.paragraphs.add(
          "With the weakest safe orderings:\n" + result.weakestLitmus().source().strip());
    }
    if (result.weakenings() != null) {
      for (CheckResult.Weakening weakening : result.weakenings()) {
        report.violation(
            "With " + weakening.site() + " " + weakening.ordering() + ", ", weakening.violation());
      }
    }
    report.paragraphs.add("Limits:\n- " + String.join("\n- ", result.limits()));
    return String.join("\n\n", report.paragraphs) + "\n";
  }

  private static String saving(CheckResult.@Nullable Saving saving) {
    if (saving == null) {
      return "?";
    }
    return saving.before()
        + (saving.before().equals(saving.after()) ? "" : " -> " + saving.after());
  }

  private void outcomes(List<Map<String, Integer>> outcomes) {
    List<String> names = List.copyOf(outcomes.getFirst().keySet());
    if (!names.isEmpty()) {
      table(
          names,
          outcomes.stream()
              .map(state -> names.stream().map(name -> String.valueOf(state.get(name))).toList()));
    }
  }

  private void violation(String lead, Violation violation) {
    paragraphs.add(
        lead + violation.kind() + " in " + violation.scenario() + ":\n" + violation.message());
    List<List<String>> rows = new ArrayList<>();
    for (Step step : violation.steps()) {
      List<String> row = new ArrayList<>(Collections.nCopies(violation.threads().size() + 2, ""));
      row.set(0, Integer.toString(step.index()));
      row.set(1 + violation.threads().indexOf(step.thread()), operation(step));
      row.set(
          row.size() - 1,
          step.site() == null ? step.ordering() : step.site() + " " + step.ordering());
      if (step.line() != null) {
        row.add(step.line() + ": " + step.source());
      }
      rows.add(row);
    }
    List<String> header = new ArrayList<>(violation.threads());
    header.addFirst("#");
    header.add("ordering");
    if (violation.steps().stream().anyMatch(step -> step.line() != null)) {
      header.add("line");
    }
    table(header, rows.stream());
  }

  private static String operation(Step step) {
    String access = step.op() + " " + step.location();
    return switch (step.op()) {
      case "fence" -> "fence";
      case "store" -> access + " = " + step.value() + overwriting(step);
      case "load" -> access + ": " + step.value() + source(step);
      default ->
          access
              + ": "
              + step.value()
              + (step.stored() == null ? ", fails" : " -> " + step.stored())
              + source(step)
              + overwriting(step);
    };
  }

  private static String overwriting(Step step) {
    return step.overwrittenBy() == null ? "" : " (OVERWRITTEN by #" + step.overwrittenBy() + ")";
  }

  private static String source(Step step) {
    Integer saw = step.saw();
    String seen = saw == null || saw == Step.INITIAL_VALUE ? "initial" : "from #" + saw;
    if (saw != null && saw > step.index()) {
      seen += ", EARLY";
    }
    return " (" + seen + (step.missed() == null ? "" : ", MISSES #" + step.missed()) + ")";
  }

  private void table(List<String> header, Stream<List<String>> body) {
    List<List<String>> rows =
        Stream.concat(Stream.of(header), body).collect(Collectors.toCollection(ArrayList::new));
    int[] widths =
        IntStream.range(0, header.size())
            .map(column -> rows.stream().mapToInt(row -> row.get(column).length()).max().orElse(0))
            .toArray();
    rows.add(1, IntStream.of(widths).mapToObj("-"::repeat).toList());
    paragraphs.add(rows.stream().map(row -> line(row, widths)).collect(Collectors.joining("\n")));
  }

  private static String line(List<String> cells, int[] widths) {
    return IntStream.range(0, widths.length)
        .mapToObj(i -> cells.get(i) + " ".repeat(widths[i] - cells.get(i).length()))
        .collect(Collectors.joining(" | "))
        .stripTrailing();
  }
}
