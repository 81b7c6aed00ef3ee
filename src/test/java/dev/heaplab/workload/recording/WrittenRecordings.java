package dev.heaplab.workload.recording;

import static dev.heaplab.runtime.Heaps.MIB;

import dev.heaplab.input.InputFile;
import dev.heaplab.input.Uploads;
import dev.heaplab.plan.HeapConfig;
import dev.heaplab.recorder.format.Ending;
import dev.heaplab.recorder.format.Fate;
import dev.heaplab.recorder.format.Header;
import dev.heaplab.recorder.format.ObjectClass;
import dev.heaplab.recorder.format.ObjectClass.Kind;
import dev.heaplab.recorder.format.RecordingWriter;
import dev.heaplab.runtime.Heaps;
import dev.heaplab.runtime.RunConfig;
import dev.heaplab.runtime.Simulation;
import dev.heaplab.runtime.Workload;
import dev.heaplab.runtime.inspect.Census;
import dev.heaplab.runtime.inspect.HeapReader;
import dev.heaplab.runtime.result.RunOutcome;
import dev.heaplab.workload.WorkloadContext;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.LongUnaryOperator;
import org.junit.jupiter.api.io.TempDir;

/** Recordings that are written here, so that what a replay must do is known. */
abstract class WrittenRecordings {
  static final int INTERVAL = 4 << 10;
  static final int NODE = 0;
  static final int BYTES = 1;
  static final int REFERENCES = 2;

  interface Samples {
    void write(RecordingWriter out) throws IOException;
  }

  @TempDir Path folder;
  Census.Amount reachable;

  InputFile recording(Samples samples) throws IOException {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    RecordingWriter out = new RecordingWriter(file);
    out.header(new Header(25, Ending.EXIT, 0, 0, 0));
    out.define(new ObjectClass("Node", Kind.INSTANCE, 2, 20));
    out.define(new ObjectClass("byte[]", Kind.PRIMITIVE_ARRAY, 0, 1));
    out.define(new ObjectClass("Object[]", Kind.REFERENCE_ARRAY, 0, 4));
    out.interval(INTERVAL);
    samples.write(out);
    out.end();
    return Uploads.of(folder, file.toByteArray());
  }

  /** 16 MiB of nodes, of which every fourth sample has this fate, and the others die at once. */
  InputFile nodes(Fate fate, LongUnaryOperator deathByBirth) throws IOException {
    return recording(
        out -> {
          out.start();
          for (int i = 0; out.clock() < 16 * MIB; i++) {
            out.sample(
                NODE, 20, i % 4 == 0 ? fate : Fate.AT_ONCE, deathByBirth.applyAsLong(out.clock()));
          }
        });
  }

  RunOutcome attempt(HeapConfig config, InputFile file, double stores, RunConfig run) {
    try (Simulation heap = new Simulation(config)) {
      Workload replay = new Recording("r", stores).prepare(new WorkloadContext(file, 0));
      RunOutcome outcome = Heaps.attempt(heap, replay, run);
      reachable = heap.read(HeapReader::stats).reachable();
      return outcome;
    }
  }

  Map<String, Long> replay(String flags, InputFile file, double stores) {
    HeapConfig config = Heaps.ofFlags("-XX:+UseSerialGC -Xms32m -Xmx32m " + flags);
    return Heaps.succeeded(attempt(config, file, stores, RunConfig.DEFAULTS)).counts();
  }
}
