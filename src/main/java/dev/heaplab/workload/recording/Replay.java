package dev.heaplab.workload.recording;

import dev.heaplab.heap.memory.IntList;
import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.object.Shapes;
import dev.heaplab.heap.space.SimulatedOutOfMemoryException;
import dev.heaplab.heap.stats.CollectionKind;
import dev.heaplab.heap.verify.Moment;
import dev.heaplab.input.recording.RecordingSurvey;
import dev.heaplab.recorder.format.Fate;
import dev.heaplab.recorder.format.Format;
import dev.heaplab.recorder.format.RecordedJvm;
import dev.heaplab.recorder.format.RecordingReader;
import dev.heaplab.recorder.format.RecordingReader.Event;
import dev.heaplab.runtime.HeapControls;
import dev.heaplab.runtime.Mutator;
import dev.heaplab.runtime.result.Report;
import dev.heaplab.workload.Deaths;
import java.io.IOException;

/** One pass over a recording. It keeps the recording's clock, whatever size objects have here. */
final class Replay {
  /** What was live before sampling is of unknown objects: these stand in for them. */
  private static final int UNSAMPLED_OBJECT_BYTES = 32;

  private static final int UNSAMPLED_CLUSTER_BYTES = 16 << 10;

  /** A cluster that lives this long is likely to be copied, and may take another's stores. */
  private static final long LASTING_BYTES = 32 << 20;

  /** Less than this part of the live size is too little to speak of. */
  private static final int SOFT_WARNING_DIVISOR = 20;

  private static final int EVENTS_PER_POLL = 256;

  /** In place of a death. */
  private static final long UNTIL_COLLECTION = Long.MAX_VALUE;

  private final Mutator mutator;
  private final HeapControls controls;
  private final Shapes shapes;
  private final RecordingReader in;
  private final RecordingSurvey survey;
  private final SampleShapes sampleShapes;
  private final Allocator allocator;
  private final ClusterRoots roots;
  private final Clusters clusters;
  private final Unseen unseen;
  private final Structures structures;
  private final Stragglers stragglers;
  private final Roster roster = new Roster();
  private final RecordedStores recorded;
  private final AssumedStores assumed;
  private final SoftClusters soft;
  private final Thrashing thrashing;
  private final Metaspace metaspace = new Metaspace();
  private final Deaths deaths = new Deaths(/* tiesByHandle= */ false);
  private final IntList untilCollection = new IntList();

  /** Whether any cluster may be picked for a store, so that none can stay unseen. */
  private final boolean assumesStores;

  /** The handle of an object that is old throughout, if there is one. */
  private int permanent = Roster.NOBODY;

  /** Of an object. A sample stands for no whole number of them, so the rest goes to the next. */
  private double fraction;

  /** What live clusters have taken beyond their samples' weight. Garbage makes up for it. */
  private long surplusBytes;

  /** What live clusters are still short of the live size. The next makes up for it. */
  private long shortBytes;

  /** The clock up to which the dead have been released. */
  private long now;

  private boolean started;

  /** Whether the program, and no allocation, is the cause of the present collection. */
  private boolean requested;

  /** Whether the last collection was a full one, and nothing has been allocated since. */
  private boolean justCollectedFully;

  Replay(Mutator mutator, RecordingReader in, RecordingSurvey survey, double storesPerMiB) {
    this.mutator = mutator;
    this.in = in;
    this.survey = survey;
    controls = mutator.controls();
    shapes = mutator.shapes();
    sampleShapes = new SampleShapes(shapes);
    allocator = Allocator.of(mutator);
    roots = new ClusterRoots(mutator);
    clusters = new Clusters(mutator, allocator, roots);
    unseen = new Unseen(mutator, sampleShapes);
    soft = new SoftClusters(controls, this::clearSoft);
    thrashing = new Thrashing(controls.config().layout().heapBytes());
    structures = new Structures(mutator, clusters);
    stragglers = new Stragglers(mutator);
    recorded =
        new RecordedStores(
            mutator,
            clusters,
            roster,
            () -> permanent == Roster.NOBODY ? Refs.NULL : roots.get(permanent));
    assumesStores = survey.stores() == null && storesPerMiB > 0;
    assumed = new AssumedStores(mutator, clusters, roster, assumesStores ? storesPerMiB : 0);
  }

  /** Returns the bytes that the recording allocates. */
  long run() throws IOException {
    controls.listen(this::reached);
    try (deaths) {
      makeRoom(survey.liveSize().getFirst().liveBytes());
      allocateUnsampled();
      int events = 0;
      for (Event event = in.next(); event != Event.END; event = in.next()) {
        handle(event);
        if (++events % EVENTS_PER_POLL == 0) {
          recorded.flush();
          mutator.setProgress(in.clock(), survey.allocatedBytes());
          mutator.poll();
        }
      }
      recorded.flush();
      releaseDead(in.clock());
      unseen.reveal(now, this::keepRevealed);
      mutator.setProgress(1, 1);
      return in.clock();
    } finally {
      controls.listen(_ -> {});
      untilCollection.clear();
      roots.close();
      clusters.close();
      unseen.close();
      roster.close();
      stragglers.close();
      recorded.close();
      report(mutator.report());
    }
  }

  private void report(Report report) {
    if (survey.stores() == null) {
      report.count("assumedStores", assumed.made());
    } else {
      report.count("recordedStores", recorded.made());
    }
    if (soft.clearedBytes() > 0) {
      report.count("clearedSoftBytes", soft.clearedBytes());
    }
    if (soft.clearedBytes() > survey.maxLiveBytes() / SOFT_WARNING_DIVISOR) {
      report.warn(
          "this heap is short enough of room to clear soft references; the replay assumes that the"
              + " program does not need what they held again");
    }
  }

  private void reached(Moment moment) {
    if (moment == Moment.BEFORE_YOUNG || moment == Moment.BEFORE_FULL) {
      unseen.reveal(now, this::keepRevealed);
      // A second full collection for one allocation is the last resort.
      boolean lastResort =
          moment == Moment.BEFORE_FULL && (justCollectedFully || thrashing.isNear());
      soft.collects(moment, lastResort, in.mutatorMicros());
      justCollectedFully = moment == Moment.BEFORE_FULL;
      if (justCollectedFully && !requested) {
        thrashing.collects(now);
      }
    }
    if (moment == Moment.AFTER_COLLECTION) {
      soft.collected();
    }
    if (moment == Moment.BEFORE_FULL || moment == Moment.AFTER_MARKING) {
      metaspace.classesUnloaded();
    }
  }

  private void clearSoft(int cluster) {
    roster.remove(cluster);
    roots.clear(cluster);
  }

  private void handle(Event event) {
    if (event != Event.STORES) {
      recorded.flush();
    }
    switch (event) {
      case SAMPLE -> sample();
      case STORES -> recorded.replay(in);
      case START -> {
        started = true;
        controls.restartMeasurement();
        keepOneYoung();
      }
      case EXPLICIT_COLLECTION -> {
        request(controls::systemGc);
        mutator.report().count("explicitCollections", 1);
      }
      case PROGRESS -> growMetaspace();
      case NEW_CHAIN -> structures.close(Structures.CHAIN);
      case NEW_LIST -> structures.close(Structures.LIST);
      case END -> {}
    }
  }

  private void request(Runnable collection) {
    releaseDead(in.clock());
    requested = true;
    collection.run();
    requested = false;
  }

  private void growMetaspace() {
    RecordedJvm jvm = in.jvm();
    while (jvm != null && metaspace.growTowards(in.metaspaceBytes(), jvm.metaspaceBytes())) {
      // What the warm-up loaded has had its collections.
      if (in.clock() > 0) {
        request(controls::metadataThreshold);
        mutator.report().count("metadataCollections", 1);
      }
    }
  }

  /** What was live at the start goes straight to old, which an earlier run may have filled. */
  private void makeRoom(long liveBytes) {
    if (liveBytes > controls.tenuredRoom().whenEmptyBytes()) {
      throw new SimulatedOutOfMemoryException(
          "%d bytes are live when the recording starts, and the heap has room for %d old ones"
              .formatted(liveBytes, controls.tenuredRoom().whenEmptyBytes()));
    }
    if (liveBytes > controls.tenuredRoom().nowBytes()) {
      controls.collect(CollectionKind.FULL);
    }
  }

  private void allocateUnsampled() {
    int shape = shapes.instanceOfSize(1, UNSAMPLED_OBJECT_BYTES);
    for (long left = in.header().unsampledBytes(); left > 0; ) {
      int count =
          Spine.membersWithin(Math.min(left, UNSAMPLED_CLUSTER_BYTES), UNSAMPLED_OBJECT_BYTES);
      int cluster = clusters.createTenured(shape, count);
      permanent = permanent == Roster.NOBODY ? cluster : permanent;
      left -= clusters.sizeBytes(cluster);
      mutator.poll();
    }
  }

  private void sample() {
    releaseDead(in.birth());
    int shape = sampleShapes.of(in.objectClass(), in.sizeBytes());
    long objectBytes = shapes.sizeBytes(shape);
    fraction += (double) in.weight() / Format.padded(in.sizeBytes());
    int count = (int) fraction;
    fraction -= count;
    if (in.fate() == Fate.AT_ONCE) {
      garbage(shape, count, objectBytes);
    } else if (!Format.isSmall(in.sizeBytes())) {
      large(shape, count);
    } else {
      long dueBytes = count * objectBytes * in.liveWeight() / in.weight() + shortBytes;
      long madeBytes = small(shape, objectBytes, dueBytes);
      shortBytes = dueBytes - madeBytes;
      surplusBytes += started ? madeBytes - count * objectBytes : 0;
    }
    if (assumesStores) {
      assumed.advanceTo(in.clock());
    }
  }

  private void garbage(int shape, int count, long objectBytes) {
    if (started) {
      int fewer =
          Format.isSmall(objectBytes) ? Math.clamp(surplusBytes / objectBytes, -count, count) : 0;
      surplusBytes -= fewer * objectBytes;
      allocator.garbage(shape, count - fewer);
    }
  }

  private void large(int shape, int count) {
    if (!addUnseen(shape, count)) {
      boolean single = count == 1 && !in.fate().isLinked();
      keep(create(shape, single ? Clusters.SINGLE : count));
    }
  }

  /** Makes a cluster of small objects, and returns its bytes. */
  private long small(int shape, long objectBytes, long dueBytes) {
    int count = (int) Math.max(1, dueBytes / objectBytes);
    if (addUnseen(shape, count)) {
      return count * objectBytes;
    }
    int cluster = create(sampleShapes.storable(shape), Spine.membersWithin(dueBytes, objectBytes));
    keep(cluster);
    if (started) {
      int straggler = clusters.newToken();
      stragglers.add(cluster, straggler);
      surplusBytes += shapes.sizeBytes(mutator.shapeOf(straggler));
    }
    return clusters.sizeBytes(cluster);
  }

  private int create(int shape, int count) {
    return started ? clusters.create(shape, count) : clusters.createTenured(shape, count);
  }

  /** Does nothing, and says so, if the cluster must have objects from its birth. */
  private boolean addUnseen(int shape, int count) {
    boolean brief =
        in.fate() == Fate.AFTER_COLLECTION
            || (in.fate() == Fate.TIMED && in.death() - in.birth() < LASTING_BYTES);
    return brief
        && started
        && !in.isWatched()
        && !in.isSoftlyHeld()
        && !assumesStores
        && unseen.add(shape, count, in.fate() == Fate.TIMED ? in.death() : UNTIL_COLLECTION);
  }

  private void keepRevealed(int head, long death) {
    if (death == UNTIL_COLLECTION) {
      untilCollection.push(roots.add(head));
    } else {
      deaths.add(death, roots.add(head));
    }
  }

  private void keep(int cluster) {
    if (clusters.count(cluster) != Clusters.SINGLE
        || shapes.slotCount(clusters.memberShape(cluster)) > 0) {
      recorded.atBirth(in, cluster);
      roster.add(cluster, in.birth(), in.watchedSamples());
    }
    if (in.fate().hasLifetime()) {
      deaths.add(in.death(), cluster);
    }
    if (in.isSoftlyHeld() && in.fate() != Fate.AFTER_COLLECTION) {
      soft.add(cluster, clusters.sizeBytes(cluster), in.mutatorMicros());
      return;
    }
    switch (in.fate()) {
      case WITH_STRUCTURE -> structures.join(in.death(), cluster);
      case IN_CHAIN -> structures.join(Structures.CHAIN, cluster);
      case IN_LIST -> structures.join(Structures.LIST, cluster);
      case AFTER_COLLECTION -> untilCollection.push(cluster);
      case AT_ONCE, TIMED, NEVER -> {}
    }
  }

  private void releaseDead(long clock) {
    thrashing.check();
    now = clock;
    justCollectedFully = false;
    if (roots.settle()) {
      stragglers.dropTenured();
      while (!untilCollection.isEmpty()) {
        release(untilCollection.pop());
      }
      keepOneYoung();
    }
    while (deaths.isDue(clock)) {
      release(deaths.removeFirst());
    }
    structures.advanceTo(clock);
  }

  /** A JVM's survivor space is hardly ever empty, and Serial resizes young when it is. */
  private void keepOneYoung() {
    if (started) {
      untilCollection.push(roots.add(clusters.newToken()));
    }
  }

  private void release(int cluster) {
    roster.remove(cluster);
    soft.remove(cluster);
    stragglers.remove(cluster);
    roots.release(cluster);
  }
}
