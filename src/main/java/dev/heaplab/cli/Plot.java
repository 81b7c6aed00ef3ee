package dev.heaplab.cli;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;

/** A small chart in SVG, with both axes from zero. Its colours are the page's, by class. */
final class Plot {
  private static final int WIDTH = 640;
  private static final int HEIGHT = 260;
  private static final int LEFT = 64;
  private static final int BOTTOM = 28;
  private static final int EDGE = 14;
  private static final int TICKS = 5;

  record Dot(double x, double y) {}

  private record Series(String name, List<Dot> dots, boolean joined) {}

  private final String title;
  private final String xUnit;
  private final String yUnit;
  private final List<Series> series = new ArrayList<>();

  Plot(String title, String xUnit, String yUnit) {
    this.title = title;
    this.xUnit = xUnit;
    this.yUnit = yUnit;
  }

  Plot dots(String name, List<Dot> dots) {
    series.add(new Series(name, dots, false));
    return this;
  }

  Plot line(String name, List<Dot> dots) {
    series.add(new Series(name, dots, true));
    return this;
  }

  String html() {
    if (series.stream().allMatch(each -> each.dots.isEmpty())) {
      return "";
    }
    double xStep = step(Dot::x);
    double yStep = step(Dot::y);
    StringBuilder svg = new StringBuilder();
    for (int i = 0; i <= TICKS; i++) {
      svg.append(
          String.format(
              Locale.ROOT,
              "<path class=grid d='M%d %.1fH%d'/><text x=%d y=%.1f text-anchor=end>%s</text><text"
                  + " x=%.1f y=%d text-anchor=%s>%s</text>",
              LEFT,
              down(i),
              WIDTH - EDGE,
              LEFT - 6,
              down(i) + 4,
              label(i * yStep, yUnit),
              across(i),
              HEIGHT - 8,
              i == TICKS ? "end" : "middle",
              label(i * xStep, xUnit)));
    }
    StringBuilder legend = new StringBuilder();
    for (int i = 0; i < series.size(); i++) {
      Series each = series.get(i);
      List<String> places =
          each.dots.stream()
              .map(
                  dot ->
                      String.format(
                          Locale.ROOT, "%.1f %.1f", across(dot.x / xStep), down(dot.y / yStep)))
              .toList();
      if (!places.isEmpty()) {
        svg.append(
            each.joined
                ? "<path class='line s%d' d='M%s'/>".formatted(i, String.join("L", places))
                : "");
        svg.append("<path class='dots s%d' d='M%sh0'/>".formatted(i, String.join("h0M", places)));
        legend.append(" <span class=s%d>● %s</span>".formatted(i, each.name));
      }
    }
    return "<h2>%s</h2><p>%s</p><svg role=img aria-label='%s' viewBox='0 0 %d %d'>%s</svg>"
        .formatted(title, legend, title, WIDTH, HEIGHT, svg);
  }

  /** The least round number of which the ticks cover every dot. */
  private double step(ToDoubleFunction<Dot> coordinate) {
    double least =
        Math.max(
            1e-3,
            series.stream()
                    .flatMap(each -> each.dots.stream())
                    .mapToDouble(coordinate)
                    .max()
                    .orElseThrow()
                / TICKS);
    double decade = Math.pow(10, Math.floor(Math.log10(least)));
    return DoubleStream.of(1, 1.5, 2, 3, 4, 5, 6, 8)
        .map(each -> each * decade)
        .filter(each -> each >= least)
        .findFirst()
        .orElse(10 * decade);
  }

  private static double across(double ticks) {
    return LEFT + ticks / TICKS * (WIDTH - LEFT - EDGE);
  }

  private static double down(double ticks) {
    return HEIGHT - BOTTOM - ticks / TICKS * (HEIGHT - BOTTOM - EDGE);
  }

  private static String label(double value, String unit) {
    return BigDecimal.valueOf(Math.rint(value * 1e4) / 1e4).stripTrailingZeros().toPlainString()
        + " "
        + unit;
  }
}
