package dev.heaplab.bench;

import dev.heaplab.plan.serial.ReferenceJvm;
import dev.heaplab.runtime.Heaps;
import dev.heaplab.runtime.Simulation;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.DoubleSupplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Whether HeapLab ranks card sizes as a real JVM does, by the time of young pauses, for stores into
 * a large old array.
 */
class CardSizeBench {
  private static final List<Integer> CARD_SIZES = List.of(128, 256, 512, 1024);
  private static final String FLAGS = "-Xms256m -Xmx256m -Xmn8m -XX:GCCardSizeInBytes=";

  @Test
  void rank(@TempDir Path folder) {
    ReferenceJvm jvm = new ReferenceJvm(folder);
    Figures.row("stores for each MiB | measured on | 128 | 256 | 512 | 1024");
    for (int storeEvery : List.of(20, 200, 1_000_000)) {
      String program = "cache 16000000 6000000 64 " + storeEvery + " 1";
      double storesPerMiB = (1 << 20) / 104.0 / storeEvery;
      Figures.row(
          "%.2f | HotSpot | %s", storesPerMiB, measure(flags -> realMillis(jvm, flags, program)));
      Figures.row(
          "%.2f | HeapLab | %s", storesPerMiB, measure(flags -> simulatedMillis(flags, program)));
    }
  }

  private static String measure(ToDoubleFunction<String> pauseMillis) {
    DoubleSupplier[] sizes =
        CARD_SIZES.stream()
            .map(size -> (DoubleSupplier) () -> pauseMillis.applyAsDouble(FLAGS + size))
            .toArray(DoubleSupplier[]::new);
    return DoubleStream.of(Figures.interleaved(1, 7, sizes))
        .mapToObj("%.1f ms"::formatted)
        .collect(Collectors.joining(" | "));
  }

  private static double realMillis(ReferenceJvm jvm, String flags, String program) {
    try {
      return jvm.run(flags + " -XX:+AlwaysPreTouch -Xlog:gc::none", program)
          .lines()
          .filter(line -> line.contains("Pause Young"))
          .mapToDouble(line -> Double.parseDouble(line.replaceAll(".* ([\\d.]+)ms", "$1")))
          .sum();
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  private static double simulatedMillis(String flags, String program) {
    try (Simulation heap = new Simulation(Heaps.ofFlags("-XX:+UseSerialGC " + flags))) {
      return Heaps.attempt(heap, ReferenceJvm.workload(program), ReferenceJvm.runConfig(program))
          .timing()
          .pauseMillis();
    }
  }
}
