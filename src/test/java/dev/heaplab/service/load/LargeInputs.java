package dev.heaplab.service.load;

import dev.heaplab.recorder.format.Ending;
import dev.heaplab.recorder.format.Fate;
import dev.heaplab.recorder.format.Format;
import dev.heaplab.recorder.format.Header;
import dev.heaplab.recorder.format.ObjectClass;
import dev.heaplab.recorder.format.RecordingWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;

/** Writes uploads of which a reader has to remember as much as it can be made to. */
public final class LargeInputs {
  private LargeInputs() {}

  /** Samples as dense and classes as many as the format allows, of which none dies in the run. */
  public static void recording(Path file, int samples, int classes, Random random)
      throws IOException {
    try (OutputStream bytes = Files.newOutputStream(file)) {
      RecordingWriter out = new RecordingWriter(bytes);
      out.header(new Header(25, Ending.values()[0], 0, 0, 0));
      for (int i = 0; i < classes; i++) {
        String name = (i + "n".repeat(Format.MAX_NAME_BYTES)).substring(0, Format.MAX_NAME_BYTES);
        out.define(new ObjectClass(name, ObjectClass.Kind.INSTANCE, 2, 24 + 8 * (i % 8)));
      }
      out.interval(Format.MIN_INTERVAL_BYTES);
      out.start();
      Fate[] fates = {Fate.TIMED, Fate.WITH_STRUCTURE, Fate.IN_CHAIN};
      for (int i = 0; i < samples; i++) {
        long death = 2L * samples * Format.MIN_INTERVAL_BYTES + random.nextInt(1 << 30);
        out.sample(random.nextInt(classes), 24, fates[random.nextInt(fates.length)], death);
      }
      out.end();
    }
  }

  /** Objects with scattered ids, which all stay rooted and refer to earlier ones. */
  static void trace(Path file, int objects, Random random) throws IOException {
    long stride = 1 + random.nextInt(Integer.MAX_VALUE / objects);
    try (Writer out = Files.newBufferedWriter(file)) {
      for (int i = 1; i <= objects; i++) {
        String thread = " T" + random.nextInt(64);
        long id = i * stride;
        out.write("a" + thread + " O" + id + " S24 N2\n+" + thread + " O" + id + "\n");
        out.write("w" + thread + " P" + id + " #0 O" + (1 + random.nextInt(i)) * stride + "\n");
      }
    }
  }

  /** Young pauses of the Serial collector. */
  public static void log(Path file, int pauses, Random random) throws IOException {
    try (Writer out = Files.newBufferedWriter(file)) {
      out.write("[0.005s][info][gc] Using Serial\n");
      for (int i = 0; i < pauses; i++) {
        int survivors = random.nextInt(4000);
        out.write(
            """
            [%1$d.000s][info][gc,start] GC(%2$d) Pause Young (Allocation Failure)
            [%1$d.100s][info][gc,heap] GC(%2$d) DefNew: 34944K(39296K)->%3$dK(39296K) \
            Eden: 34944K(34944K)->0K(34944K) From: 0K(4352K)->%3$dK(4352K)
            [%1$d.100s][info][gc,heap] GC(%2$d) Tenured: 1166K(87424K)->1166K(87424K)
            [%1$d.100s][info][gc] GC(%2$d) Pause Young (Allocation Failure) 35M->%4$dM(123M) %5$d.500ms
            """
                .formatted(i + 1, i, survivors, (1166 + survivors) >> 10, 1 + survivors / 100));
      }
    }
  }
}
