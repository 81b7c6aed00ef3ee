package dev.heaplab.bench;

import java.util.Locale;
import java.util.function.DoubleSupplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Medians, and rows of a Markdown table. */
final class Figures {
  private Figures() {}

  static double median(DoubleStream values) {
    double[] sorted = values.sorted().toArray();
    return sorted[sorted.length / 2];
  }

  /**
   * The median of each measurement, taken in turns so that a drift in the machine's speed hits all
   * alike.
   */
  static double[] interleaved(int warmUps, int rounds, DoubleSupplier... measurements) {
    double[][] values = new double[measurements.length][rounds];
    for (int round = -warmUps; round < rounds; round++) {
      for (int i = 0; i < measurements.length; i++) {
        values[i][Math.max(0, round)] = measurements[i].getAsDouble();
      }
    }
    return IntStream.range(0, values.length)
        .mapToDouble(i -> median(DoubleStream.of(values[i])))
        .toArray();
  }

  static double millis(Runnable work) {
    long start = System.nanoTime();
    work.run();
    return (System.nanoTime() - start) / 1e6;
  }

  static void row(String format, Object... values) {
    System.out.println("| " + String.format(Locale.ROOT, format, values) + " |");
  }
}
