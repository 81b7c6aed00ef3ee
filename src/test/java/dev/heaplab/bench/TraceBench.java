package dev.heaplab.bench;

import dev.heaplab.input.InputFile;
import dev.heaplab.input.InputFormats;
import dev.heaplab.runtime.Heaps;
import dev.heaplab.runtime.RunConfig;
import dev.heaplab.runtime.Simulation;
import dev.heaplab.runtime.result.RunOutcome;
import dev.heaplab.workload.WorkloadContext;
import dev.heaplab.workload.trace.Trace;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Replays five million lines from a gzip file, beside {@code gzip -d} of the same file. */
class TraceBench {
  private static final int LINES = 5_000_000;
  private static final int ROOTS = 20_000;

  @Test
  void replay(@TempDir Path folder) throws IOException {
    Path path = folder.resolve("bench.trace.gz");
    write(path);
    WorkloadContext context =
        new WorkloadContext(new InputFile(path, InputFormats.describe(path, Long.MAX_VALUE)), 0);
    double[] millis =
        Figures.interleaved(2, 5, () -> replay(context), () -> Figures.millis(() -> gunzip(path)));
    Figures.row(
        "replay | %.0f ms | %.1f million lines a second", millis[0], LINES / millis[0] / 1000);
    Figures.row(
        "`gzip -d` | %.0f ms | %.1f million lines a second", millis[1], LINES / millis[1] / 1000);
  }

  /**
   * A tenth of the steps allocate and replace a root, a fifth store a reference, and the rest read.
   */
  private static void write(Path path) throws IOException {
    Random random = new Random(1);
    int[] roots = new int[ROOTS];
    try (PrintWriter out =
        new PrintWriter(new GZIPOutputStream(Files.newOutputStream(path), 1 << 16))) {
      for (int lines = 0, lastId = 0; lines < LINES; lines++) {
        int index = lastId < ROOTS ? lastId : random.nextInt(ROOTS);
        int choice = lastId < ROOTS ? 0 : random.nextInt(10);
        String thread = " T" + index % 10;
        if (choice == 0) {
          out.println(
              "a"
                  + thread
                  + " O"
                  + ++lastId
                  + " S"
                  + (48 + random.nextInt(80))
                  + " N4 C"
                  + random.nextInt(300));
          out.println("+" + thread + " O" + lastId);
          out.println(roots[index] == 0 ? "%" : "-" + thread + " O" + roots[index]);
          roots[index] = lastId;
          lines += 2;
        } else if (choice < 3) {
          int value = random.nextBoolean() ? 0 : roots[random.nextInt(ROOTS)];
          out.println(
              "w"
                  + thread
                  + " P"
                  + roots[index]
                  + " #"
                  + random.nextInt(4)
                  + " O"
                  + value
                  + " F16 S8 V0");
        } else {
          out.println(
              "r" + thread + " O" + roots[index] + " F" + (16 + random.nextInt(32)) + " S4 V0");
        }
      }
    }
  }

  private static double replay(WorkloadContext context) {
    try (Simulation heap =
        new Simulation(Heaps.ofFlags("-XX:+UseSerialGC -Xms64m -Xmx64m -Xmn8m"))) {
      RunOutcome outcome =
          Heaps.attempt(heap, new Trace("bench").prepare(context), RunConfig.DEFAULTS);
      Heaps.succeeded(outcome);
      return outcome.timing().wallMillis();
    }
  }

  private static void gunzip(Path path) {
    try {
      new ProcessBuilder("gzip", "-dc", path.toString())
          .redirectOutput(ProcessBuilder.Redirect.DISCARD)
          .start()
          .onExit()
          .join();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
