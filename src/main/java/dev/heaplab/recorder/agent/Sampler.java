package dev.heaplab.recorder.agent;

import dev.heaplab.recorder.format.Format;
import dev.heaplab.recorder.journal.FullCollection;
import dev.heaplab.recorder.journal.JournalWriter;
import dev.heaplab.recorder.journal.Orders;
import dev.heaplab.recorder.journal.Progress;
import dev.heaplab.recorder.journal.Status;
import dev.heaplab.recorder.journal.Status.Phase;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** What the agent does in a turn: it notes the new samples, collects if that is due, and looks. */
final class Sampler {
  private static final long TURN_BYTES = 4 << 20;
  private static final long LEAST_TURN_BYTES = 256 << 10;

  /**
   * With less than this left in eden, the agent brings the collection on itself. One of the JVM's
   * own would clean the cards before the agent had seen them.
   */
  private static final long EDEN_MARGIN_BYTES = 1 << 20;

  private static final int FILLER_BYTES = 256 << 10;

  /** HotSpot draws from 26 random bits, so no distance is over 26 ln 2 times the interval. */
  private static final int LONGEST_FIRST_DISTANCE_BYTES = 19 * (512 << 10);

  /** The thread that enqueues references may itself be held for this turn. */
  private static final long REFERENCE_PATIENCE_NANOS = 30_000_000;

  private static final long REFERENCE_NAP_NANOS = 20_000;

  /** Notes of progress lie this part of the run so far apart. */
  private static final int PROGRESS_DIVISOR = 32;

  @SuppressWarnings("UnusedVariable") // keeps the JIT from dropping the allocation
  private static volatile byte @Nullable [] filler;

  private final Orders orders;
  private final JournalWriter journal;
  private final Gauges gauges = new Gauges();
  private final SampleQueue queue = new SampleQueue();
  private final Walks walks = new Walks();
  private final Classes classes;
  private final @Nullable Windows windows;
  private final OpenSamples open;
  private final Schedule schedule;
  private final long unsampledBytes;

  // What the agent had added to each of the JVM's figures when sampling began.
  private final long ownBytes;
  private final long ownMetaspaceBytes;
  private final long allocatedBefore;
  private final long originNanos;

  private Phase phase = Phase.WARMING_UP;
  private long clock;
  private long start = Status.NO_START;
  private long phaseStartNanos = System.nanoTime();
  private int intervalBytes;
  private long liveBytes;
  private long taken;
  private long collections;
  private long fullCollections;
  private Progress noted = new Progress(0, 0, 0);

  Sampler(Orders orders, JournalWriter journal, long usedBeforeBytes, long agentStartNanos)
      throws IOException {
    if (!"true".equals(Gauges.flag("UseCompressedOops"))) {
      throw new CannotRecordException(
          "its heap is too large for 4-byte references; record it with at most -Xmx31g");
    }
    this.orders = orders;
    this.journal = journal;
    unsampledBytes = usedBeforeBytes;
    classes = new Classes(journal);
    windows = orders.stores() ? Windows.ifSafe(journal, classes, gauges) : null;
    open = new OpenSamples(journal, windows);
    schedule = new Schedule(orders.intervalBytes());
    if (orders.skip().equals(Orders.Span.NOTHING)) {
      phase = Phase.RECORDING;
      start = 0;
    }
    Stub.collectFully();
    ownBytes = gauges.keptBytes() - usedBeforeBytes;
    ownMetaspaceBytes = gauges.metaspaceBytes();
    startSampling();
    look();
    allocatedBefore = gauges.allocatedBytes();
    // The JVM's own start counts as the program's time, and the agent's does not.
    long agentNanos = System.nanoTime() - agentStartNanos;
    long uptimeNanos = ManagementFactory.getRuntimeMXBean().getUptime() * 1_000_000;
    originNanos = System.nanoTime() - Math.max(0, uptimeNanos - agentNanos);
    Stub.endTurn(taken, LEAST_TURN_BYTES);
  }

  /**
   * A thread draws the distance to its first sample when it starts. The caller did so at the JVM's
   * own interval of 512 KiB, and would go unseen for that long, so this uses the distance up.
   */
  static void redrawDistance(int intervalBytes) {
    if (Stub.startSampling() == 0) {
      Stub.setInterval(intervalBytes);
      filler = new byte[LONGEST_FIRST_DISTANCE_BYTES];
      filler = null;
      Stub.stopSampling();
    }
  }

  private static void startSampling() {
    int error = Stub.startSampling();
    if (error == Stub.NOT_AVAILABLE) {
      throw new CannotRecordException(
          "another agent, such as a profiler, samples allocations, and a JVM lets only one do that;"
              + " leave its -agentpath or -javaagent out");
    }
    if (error != 0) {
      throw new CannotRecordException(
          "the JVM does not sample allocations (JVMTI error " + error + ")");
    }
  }

  boolean isActive() {
    return phase == Phase.WARMING_UP || phase == Phase.RECORDING;
  }

  boolean isTimeUp() {
    return (System.nanoTime() - phaseStartNanos) / 1_000_000 >= span().millis();
  }

  private Orders.Span span() {
    return phase == Phase.WARMING_UP ? orders.skip() : orders.stop();
  }

  private long bytesLeftInPhase() {
    return span().bytes() - (clock - Math.max(0, start));
  }

  void takeTurn(boolean exiting) throws IOException {
    long mutatorMicros = (System.nanoTime() - originNanos - queue.overheadNanos()) / 1000;
    catchUp(exiting);
    boolean ends = exiting || isTimeUp() || bytesLeftInPhase() <= 0;
    noteProgress(mutatorMicros, ends);
    boolean full =
        schedule.isFullDue(clock, 1000.0 * gauges.fullCollectionMillis() / mutatorMicros);
    boolean young =
        schedule.bytesUntilYoung(clock) <= 0 || gauges.edenFreeBytes() < EDEN_MARGIN_BYTES;
    if (windows != null) {
      windows.poll(clock, ends || full || young);
    }
    // A full collection shows exactly what is live at a boundary. At the exit it would mislead: all
    // that main held has just died, and would seem to have died at any time since the last one.
    if (!exiting && (ends || full)) {
      Stub.collectFully();
      catchUp(ends);
      walks.walkIfDue(open, liveBytes, mutatorMicros);
    } else if (!exiting && young) {
      provokeYoungCollection(gauges);
      catchUp(false);
    }
    if (ends) {
      enter(
          exiting
              ? Phase.EXITED
              : phase == Phase.WARMING_UP ? Phase.RECORDING : Phase.REACHED_LIMIT);
    }
    Stub.endTurn(taken, bytesUntilNextTurn());
  }

  /** Nothing asks for a young collection, so this uses eden up. */
  static void provokeYoungCollection(Gauges gauges) {
    long before = gauges.collections();
    for (int filled = 0; filled <= Orders.SPACE_BYTES && gauges.collections() == before; ) {
      filler = new byte[FILLER_BYTES];
      filler = null;
      filled += FILLER_BYTES;
    }
  }

  private long bytesUntilNextTurn() {
    // Short at first, where the curve of time bends most.
    long bytes = Math.min(TURN_BYTES, clock);
    bytes = Math.min(bytes, schedule.bytesUntilYoung(clock));
    bytes = Math.min(bytes, (gauges.edenFreeBytes() - EDEN_MARGIN_BYTES / 2) * 7 / 8);
    return Math.min(bytesLeftInPhase(), Math.max(LEAST_TURN_BYTES, bytes));
  }

  /** Takes the samples that are queued, and looks at the open ones where a collection came. */
  private void catchUp(boolean last) throws IOException {
    long queued = Stub.queued();
    long allocated = gauges.allocatedBytes();
    int spacing =
        allocated < 0 || allocatedBefore < 0
            ? intervalBytes
            : Spacing.of(
                queue, taken, queued, allocated - allocatedBefore - clock, intervalBytes, last);
    if (gauges.collections() != collections) {
      takeUpTo(queue.queuedAtCollection(), spacing);
      look();
    }
    takeUpTo(queued, spacing);
  }

  private void takeUpTo(long end, int spacing) throws IOException {
    for (; taken < end; taken++) {
      long paddedBytes = queue.paddedBytes(taken);
      if (paddedBytes == 0) {
        journal.noteExplicitCollection(clock);
        continue;
      }
      if (queue.newClass(taken) != 0) {
        classes.define(Stub.takeClass(queue.newClass(taken)), paddedBytes);
      }
      int classIndex = queue.classIndex(taken);
      long sizeBytes = classes.sizeBytes(classIndex, queue.length(taken), paddedBytes);
      long weight = Format.weight(sizeBytes, spacing);
      long number = journal.born(classIndex, sizeBytes, spacing);
      open.add(queue.weak(taken), number, classIndex, paddedBytes, weight, clock);
      clock += weight;
    }
  }

  private void look() throws IOException {
    collections = gauges.collections();
    long keptBytes = gauges.keptBytes() - ownBytes;
    if (gauges.fullCollections() != fullCollections) {
      fullCollections = gauges.fullCollections();
      liveBytes = keptBytes;
      open.lookAfterFull(clock);
      journal.note(new FullCollection(clock, liveBytes));
      schedule.collectedFully(clock, liveBytes);
    } else {
      open.lookAfterYoung(clock);
    }
    if (windows != null) {
      windows.follow(clock);
    }
    awaitReferences();
    schedule.collected(clock, keptBytes);
    intervalBytes = schedule.intervalBytes(phase == Phase.WARMING_UP ? 0 : clock - start);
    Stub.setInterval(intervalBytes);
    publish();
  }

  /**
   * The recorder's collections come milliseconds apart. If the JVM were late to enqueue cleared
   * references, a weak map's values would outlive several of them, and seem to die of age.
   */
  private static void awaitReferences() {
    long begun = System.nanoTime();
    while (Stub.referencesArePending() && System.nanoTime() - begun < REFERENCE_PATIENCE_NANOS) {
      LockSupport.parkNanos(REFERENCE_NAP_NANOS);
    }
  }

  private void noteProgress(long mutatorMicros, boolean always) throws IOException {
    long metaspaceBytes = Math.max(0, gauges.metaspaceBytes() - ownMetaspaceBytes);
    if (always
        || metaspaceBytes != noted.metaspaceBytes()
        || clock - noted.clock() > (clock - Math.max(0, start)) / PROGRESS_DIVISOR) {
      noted = new Progress(clock, Math.max(noted.mutatorMicros(), mutatorMicros), metaspaceBytes);
      journal.note(noted);
    }
  }

  private void enter(Phase next) throws IOException {
    phase = next;
    phaseStartNanos = System.nanoTime();
    if (next == Phase.RECORDING) {
      start = clock;
    } else {
      Stub.stopSampling();
      open.closeAll();
    }
    publish();
  }

  private void publish() throws IOException {
    journal.publish(new Status(phase, clock, start, liveBytes, unsampledBytes, queue.lost()));
  }
}
