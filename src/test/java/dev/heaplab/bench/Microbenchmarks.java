package dev.heaplab.bench;

import dev.heaplab.heap.barrier.Barrier;
import dev.heaplab.heap.barrier.BarrierKind;
import dev.heaplab.heap.barrier.MarkingPhase;
import dev.heaplab.heap.barrier.RememberedSet;
import dev.heaplab.heap.memory.NativeMemory;
import dev.heaplab.heap.memory.Orderings;
import dev.heaplab.heap.metadata.CardTable;
import dev.heaplab.heap.metadata.HeapLayout;
import dev.heaplab.heap.metadata.HeapTables;
import dev.heaplab.heap.metadata.Participant;
import dev.heaplab.heap.metadata.RegionGrid;
import dev.heaplab.heap.object.Header;
import dev.heaplab.heap.object.Refs;
import dev.heaplab.runtime.Heaps;
import dev.heaplab.settings.Spelling;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.Blackhole;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;

/**
 * JMH benchmarks of the barrier, a BOT lookup and a card scan. Each fork's heap ends with its JVM.
 */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Fork(4)
@Warmup(iterations = 3, time = 250, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 5, time = 200, timeUnit = TimeUnit.MILLISECONDS)
public class Microbenchmarks {
  private static final long HEAP_BYTES = 16 << 20;

  /** A heap that is full of objects of one shape. */
  static final class FullHeap {
    final HeapTables heap;
    final NativeMemory memory;
    final Participant self;

    FullHeap(int cardSize, int slots, Orderings orderings) {
      heap =
          HeapTables.of(
              new HeapLayout(HEAP_BYTES, cardSize, false, List.of()), RegionGrid.UNDIVIDED);
      memory = new NativeMemory(heap.layout().totalBytes(), orderings);
      self = Participant.of(heap, memory.ordered(), 0);
      heap.cards().fill(memory, 0, heap.layout().cardCount(), CardTable.CLEAN);
      int shape = heap.shapes().referenceArray(slots);
      long sizeBytes = heap.shapes().sizeBytes(shape);
      for (long object = Refs.HEAP_START; object < heap.layout().end(); object += sizeBytes) {
        Header.initialize(memory, object, shape);
        heap.bot().record(memory, object, object + sizeBytes);
      }
    }
  }

  /** Stores into a white object while marking. */
  @State(Scope.Thread)
  public static class Stores {
    @Param({"card", "conditional_card", "cell_state"})
    public String kind;

    /** The orderings of {@code referenceStore} and {@code barrierFence}. */
    @Param({
      "not_atomic/none",
      "unordered/none",
      "monotonic/none",
      "release/none",
      "seq_cst/none",
      "release/acquire",
      "release/release",
      "release/acq_rel",
      "release/seq_cst"
    })
    public String orderings;

    FullHeap full;
    Barrier barrier;

    @Setup
    public void setUp() {
      String[] names = orderings.split("/");
      full =
          new FullHeap(
              512,
              4,
              Orderings.parse(
                  Map.of("referenceStore", names[0], "barrierFence", names[1]), _ -> {}));
      barrier =
          Spelling.choose("barrier", kind, Heaps.concurrentBarriers(), BarrierKind::name)
              .create(full.heap);
      barrier.setPhase(MarkingPhase.YOUNG);
    }
  }

  /** Objects of 32 bytes, or of 4 MiB. */
  @State(Scope.Thread)
  public static class Cards {
    @Param({"128", "1024"})
    public int cardSize;

    @Param({"4", "1048572"})
    public int slots;

    final SplittableRandom random = new SplittableRandom(1);
    FullHeap full;
    RememberedSet remembered;

    @Setup
    public void setUp() {
      full = new FullHeap(cardSize, slots, Orderings.DEFAULTS);
      remembered = BarrierKind.CARD.rememberedSet(full.heap, full.memory, full.self);
    }

    long anyAddress() {
      return Refs.HEAP_START + random.nextLong(HEAP_BYTES);
    }
  }

  @Benchmark
  public void barrier(Stores state) {
    long slot = state.full.heap.shapes().element(Refs.HEAP_START, 0);
    state.barrier.write(
        state.full.self.memory(),
        state.full.self,
        Refs.HEAP_START,
        slot,
        slot,
        Refs.of(Refs.HEAP_START));
  }

  @Benchmark
  public long botLookup(Cards state) {
    return state
        .full
        .heap
        .bot()
        .blockStart(state.full.memory, state.full.self.counters(), state.anyAddress());
  }

  @Benchmark
  public void scanCleanCards(Cards state, Blackhole sink) {
    state.remembered.drain(state.full.heap.layout().end(), (holder, _, _) -> sink.consume(holder));
  }

  @Benchmark
  public void scanHundredDirtyCards(Cards state, Blackhole sink) {
    for (int i = 0; i < 100; i++) {
      state.remembered.add(0, state.anyAddress());
    }
    scanCleanCards(state, sink);
  }

  @Test
  void run() throws RunnerException {
    new Runner(
            new OptionsBuilder()
                .include(Microbenchmarks.class.getName())
                .shouldFailOnError(true)
                .build())
        .run();
  }
}
