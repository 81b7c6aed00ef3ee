package dev.heaplab.workload.recording;

import dev.heaplab.heap.memory.IntList;
import dev.heaplab.heap.object.WeakRoots;
import dev.heaplab.heap.space.SimulatedOutOfMemoryException;
import dev.heaplab.heap.stats.CollectionKind;
import dev.heaplab.input.recording.RecordingSurvey;
import dev.heaplab.recorder.format.Fate;
import dev.heaplab.recorder.format.Format;
import dev.heaplab.recorder.format.RecordingReader;
import dev.heaplab.recorder.format.RecordingReader.Event;
import dev.heaplab.runtime.HeapControls;
import dev.heaplab.runtime.Mutator;
import dev.heaplab.workload.Deaths;
import java.io.IOException;

/** One pass over a recording. It keeps the recording's clock, whatever size objects have here. */
final class Replay {
  /** What was live before sampling is of unknown objects: these stand in for them. */
  private static final int UNSAMPLED_OBJECT_BYTES = 32;

  private static final int UNSAMPLED_PER_CLUSTER = 512;

  private final Mutator mutator;
  private final RecordingReader in;
  private final SampleShapes sampleShapes;
  private final Allocator allocator;
  private final Clusters clusters;
  private final Structures structures;
  private final AssumedStores stores;
  private final Deaths deaths = new Deaths(/* tiesByHandle= */ false);
  private final IntList untilCollection = new IntList();

  /** Set by the collector's thread with the world stopped, and cleared by the mutator. */
  private volatile boolean collected;

  /** Of an object. A sample stands for no whole number of them, so the rest goes to the next. */
  private double fraction;

  private boolean started;

  Replay(Mutator mutator, RecordingReader in, double storesPerMiB) {
    this.mutator = mutator;
    this.in = in;
    sampleShapes = new SampleShapes(mutator.shapes());
    allocator = Allocator.of(mutator);
    clusters = new Clusters(mutator, sampleShapes, allocator);
    structures = new Structures(mutator, clusters);
    stores = new AssumedStores(mutator, clusters, storesPerMiB);
  }

  void run(RecordingSurvey survey) throws IOException {
    WeakRoots watch = _ -> collected = true;
    mutator.roots().addWeak(watch);
    try (deaths) {
      makeRoom(survey.liveSize().getFirst().liveBytes());
      allocateUnsampled();
      for (Event event = in.next(); event != Event.END; event = in.next()) {
        handle(event);
        mutator.setProgress(in.clock(), survey.allocatedBytes());
      }
      releaseDead(in.clock());
    } finally {
      untilCollection.clear();
      mutator.roots().removeWeak(watch);
      mutator.report().count("assumedStores", stores.made());
    }
  }

  private void handle(Event event) {
    switch (event) {
      case SAMPLE -> sample();
      case START -> {
        started = true;
        mutator.controls().restartMeasurement();
      }
      case EXPLICIT_COLLECTION -> {
        releaseDead(in.clock());
        mutator.controls().collect(CollectionKind.FULL);
        mutator.report().count("explicitCollections", 1);
      }
      case NEW_CHAIN -> structures.close(Structures.CHAIN);
      case END -> {}
    }
  }

  /** What was live at the start goes straight to old, which an earlier run may have filled. */
  private void makeRoom(long liveBytes) {
    HeapControls heap = mutator.controls();
    if (liveBytes > heap.tenuredRoom().whenEmptyBytes()) {
      throw new SimulatedOutOfMemoryException(
          "%d bytes are live when the recording starts, and the heap has room for %d old ones"
              .formatted(liveBytes, heap.tenuredRoom().whenEmptyBytes()));
    }
    if (liveBytes > heap.tenuredRoom().nowBytes()) {
      heap.collect(CollectionKind.FULL);
    }
  }

  private void allocateUnsampled() {
    int shape = mutator.shapes().instanceOfSize(1, UNSAMPLED_OBJECT_BYTES);
    long objects = in.header().unsampledBytes() / UNSAMPLED_OBJECT_BYTES;
    for (; objects > 0; objects -= UNSAMPLED_PER_CLUSTER) {
      clusters.create(shape, (int) Math.min(objects, UNSAMPLED_PER_CLUSTER), true, false);
      mutator.poll();
    }
  }

  private void sample() {
    releaseDead(in.birth());
    int shape = sampleShapes.of(in.objectClass(), in.sizeBytes());
    fraction += (double) in.weight() / Format.padded(in.sizeBytes());
    int count = (int) fraction;
    fraction -= count;
    boolean linked = in.fate() == Fate.WITH_STRUCTURE || in.fate() == Fate.IN_CHAIN;
    if (!started) {
      keep(clusters.create(shape, count, true, linked));
      mutator.poll();
    } else if (in.fate() != Fate.AT_ONCE) {
      int cluster = clusters.create(shape, count, false, linked);
      keep(cluster);
      stores.advanceTo(in.clock(), cluster);
    } else if (stores.isDue(in.clock())) {
      allocator.garbage(shape, count - 1);
      int last = clusters.createSingle(shape);
      stores.advanceTo(in.clock(), last);
      clusters.release(last);
    } else {
      allocator.garbage(shape, count);
    }
  }

  private void keep(int cluster) {
    switch (in.fate()) {
      case AT_ONCE -> clusters.release(cluster);
      case TIMED -> deaths.add(in.death(), cluster);
      case WITH_STRUCTURE -> {
        deaths.add(in.death(), cluster);
        structures.join(in.death(), cluster);
      }
      case IN_CHAIN -> {
        deaths.add(in.death(), cluster);
        structures.join(Structures.CHAIN, cluster);
      }
      case AFTER_COLLECTION -> untilCollection.push(cluster);
      case NEVER -> {}
    }
  }

  private void releaseDead(long clock) {
    while (deaths.isDue(clock)) {
      clusters.release(deaths.removeFirst());
    }
    structures.advanceTo(clock);
    if (collected) {
      collected = false;
      while (!untilCollection.isEmpty()) {
        clusters.release(untilCollection.pop());
      }
    }
  }
}
