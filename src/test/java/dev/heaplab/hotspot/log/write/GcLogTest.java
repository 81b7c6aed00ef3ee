package dev.heaplab.hotspot.log.write;

import static dev.heaplab.runtime.Heaps.KIB;
import static dev.heaplab.runtime.Heaps.MIB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.microsoft.gctoolkit.event.g1gc.G1GCPauseEvent;
import com.microsoft.gctoolkit.event.generational.CMSRemark;
import com.microsoft.gctoolkit.event.generational.ConcurrentModeFailure;
import com.microsoft.gctoolkit.event.generational.DefNew;
import com.microsoft.gctoolkit.event.generational.FullGC;
import com.microsoft.gctoolkit.event.generational.GenerationalGCPauseEvent;
import com.microsoft.gctoolkit.event.generational.InitialMark;
import com.microsoft.gctoolkit.event.jvm.JVMEvent;
import com.microsoft.gctoolkit.io.SingleGCLogFile;
import com.microsoft.gctoolkit.message.ChannelName;
import com.microsoft.gctoolkit.message.JVMEventChannel;
import com.microsoft.gctoolkit.message.JVMEventChannelListener;
import com.microsoft.gctoolkit.parser.GCLogParser;
import com.microsoft.gctoolkit.parser.UnifiedG1GCParser;
import com.microsoft.gctoolkit.parser.UnifiedGenerationalParser;
import dev.heaplab.heap.barrier.BarrierKind;
import dev.heaplab.heap.stats.CollectionKind;
import dev.heaplab.heap.stats.CollectionRecord;
import dev.heaplab.plan.HeapConfig;
import dev.heaplab.runtime.Heaps;
import dev.heaplab.runtime.RunConfig;
import dev.heaplab.runtime.Simulation;
import dev.heaplab.workload.WorkloadSpec;
import dev.heaplab.workload.programs.Buffers;
import dev.heaplab.workload.programs.Queue;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Reads the log with Microsoft's GCToolKit. */
class GcLogTest {
  @TempDir Path folder;
  private List<CollectionRecord> records;

  private List<GenerationalGCPauseEvent> parsedPauses(String collector) throws IOException {
    HeapConfig config = Heaps.config(collector, BarrierKind.CARD, 2 * MIB, 1200 * KIB, 128);
    return parsed(
        config,
        new Queue(3000, 200_000L, 40, false),
        new UnifiedGenerationalParser(),
        GenerationalGCPauseEvent.class);
  }

  private <T> List<T> parsed(
      HeapConfig config, WorkloadSpec workload, GCLogParser parser, Class<T> pauseType)
      throws IOException {
    try (Simulation heap = new Simulation(config)) {
      records = Heaps.records(heap, workload, RunConfig.DEFAULTS);
    }
    Path path =
        Files.writeString(
            folder.resolve("gc.log"),
            config.plan().log().header()
                + records.stream().map(config.plan().log()::format).collect(Collectors.joining()));
    SingleGCLogFile log = new SingleGCLogFile(path);
    assertThat(parser.accepts(log.diary())).isTrue();
    parser.diary(log.diary());
    List<T> pauses = new ArrayList<>();
    parser.publishTo(
        new JVMEventChannel() {
          @Override
          public void publish(ChannelName channel, JVMEvent event) {
            if (pauseType.isInstance(event)) {
              pauses.add(pauseType.cast(event));
            }
          }

          @Override
          public void registerListener(JVMEventChannelListener listener) {}

          @Override
          public void close() {}
        });
    Files.readAllLines(path).forEach(parser::receive);
    return pauses;
  }

  @Test
  void aGenerationalLogHasTheSameCollections() throws IOException {
    List<GenerationalGCPauseEvent> pauses = parsedPauses("generational");
    assertThat(records).anyMatch(CollectionRecord::promotionFailed).hasSameSizeAs(pauses);
    for (int i = 0; i < pauses.size(); i++) {
      CollectionRecord record = records.get(i);
      // The toolkit has no event of its own for HotSpot's "Promotion failed" line.
      Class<?> young = record.promotionFailed() ? ConcurrentModeFailure.class : DefNew.class;
      assertThat(pauses.get(i))
          .isInstanceOf(record.is(CollectionKind.YOUNG) ? young : FullGC.class);
      assertThat(pauses.get(i).getDuration())
          .isCloseTo(record.timing().pauseMillis() / 1000, within(1e-6));
      assertThat(pauses.get(i).getTenured().getOccupancyAfterCollection())
          .isEqualTo(record.spaces().getFirst().afterBytes() / KIB);
    }
  }

  @Test
  void aConcurrentLogHasBothPausesOfEachCycle() throws IOException {
    List<GenerationalGCPauseEvent> pauses = parsedPauses("concurrent");
    assertThat(pauses).isNotEmpty().hasSize(2 * records.size());
    for (int i = 0; i < pauses.size(); i++) {
      assertThat(pauses.get(i)).isInstanceOf(i % 2 == 0 ? InitialMark.class : CMSRemark.class);
      assertThat(pauses.get(i).getDuration())
          .isCloseTo(records.get(i / 2).timing().pauses().get(i % 2).millis() / 1000, within(1e-6));
    }
  }

  @Test
  void aG1LogHasEveryKindOfPauseWithItsRegions() throws IOException {
    HeapConfig config = Heaps.of(Map.of("collector", "g1", "size", "128m", "regionSize", "2m"));
    List<G1GCPauseEvent> pauses =
        parsed(
            config,
            new Buffers(116, 400L, 1_400_000, 0, 100),
            new UnifiedG1GCParser(),
            G1GCPauseEvent.class);

    List<CollectionRecord.Pause> real =
        records.stream().flatMap(record -> record.timing().pauses().stream()).toList();
    assertThat(pauses).hasSameSizeAs(real);
    for (int i = 0; i < pauses.size(); i++) {
      assertThat(pauses.get(i).getDuration()).isCloseTo(real.get(i).millis() / 1000, within(1e-6));
    }
    assertThat(pauses)
        .map(pause -> pause.getClass().getSimpleName())
        .contains(
            "G1Young", "G1YoungInitialMark", "G1Remark", "G1Cleanup", "G1Mixed", "G1FullGCNES");
    assertThat(pauses.getFirst().getHumongousRegionSummary().getBefore())
        .isEqualTo(records.getFirst().work().get("humongousRegionsBefore").intValue())
        .isPositive();
  }
}
