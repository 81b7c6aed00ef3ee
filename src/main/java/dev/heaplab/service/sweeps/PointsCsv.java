package dev.heaplab.service.sweeps;

import dev.heaplab.tuning.ranking.Measures;
import java.io.IOException;
import java.io.Writer;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A sweep's points as a table: one row a point, and one column for each value and measure. */
final class PointsCsv {
  private static final Pattern FORMULA = Pattern.compile("(?s)[\\t\\r\\n].*|\\s*[=+\\-@].*");
  private static final List<String> OUTCOME =
      List.of(
          "status",
          "objective.median",
          "objective.min",
          "objective.max",
          "error.kind",
          "error.message",
          "worker");

  private PointsCsv() {}

  static void write(Points points, Writer out) throws IOException {
    CSVPrinter table = new CSVPrinter(out, CSVFormat.RFC4180);
    List<String> fixed = Stream.concat(OUTCOME.stream(), Measures.PATHS.stream()).toList();
    table.printRecord(
        Stream.of(List.of("point"), points.plan().grid().paths(), fixed).flatMap(List::stream));
    for (Iterator<Point> rows = points.all().iterator(); rows.hasNext(); ) {
      Point point = rows.next();
      ObjectNode view = point.view();
      table.print(point.index());
      for (JsonNode value : point.values()) {
        table.print(cell(value));
      }
      table.printRecord(fixed.stream().map(path -> cell(view.at("/" + path.replace('.', '/')))));
    }
    table.flush();
  }

  static String cell(JsonNode value) {
    if (value.isNull() || value.isMissingNode()) {
      return "";
    }
    if (!value.isString()) {
      return value.toString();
    }
    // A spreadsheet runs text that begins like a formula, as JVM flags do, unless ' comes first.
    return FORMULA.matcher(value.stringValue()).matches()
        ? "'" + value.stringValue()
        : value.stringValue();
  }
}
