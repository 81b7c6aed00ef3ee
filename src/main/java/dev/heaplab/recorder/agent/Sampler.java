package dev.heaplab.recorder.agent;

import dev.heaplab.recorder.format.Format;
import dev.heaplab.recorder.journal.FullCollection;
import dev.heaplab.recorder.journal.JournalWriter;
import dev.heaplab.recorder.journal.Orders;
import dev.heaplab.recorder.journal.Status;
import dev.heaplab.recorder.journal.Status.Phase;
import java.io.IOException;

/**
 * Takes each sample on the thread that allocated it, and looks at the open ones after each
 * collection.
 *
 * <p>An allocation can be anywhere: in a class loader, in the scheduler of virtual threads, or on a
 * thread that has no {@code Thread} yet. So the lock is a monitor, and nothing under it loads a
 * class or links a lambda for the first time. Holding it also keeps other threads from running more
 * than a sample ahead of the clock.
 */
final class Sampler {
  private static final long YOUNG_BYTES = 3L * Orders.SPACE_BYTES;

  private final Orders orders;
  private final Jni jni;
  private final Jvmti jvmti;
  private final JournalWriter journal;
  private final Classes classes;
  private final OpenSamples open;
  private final Sentinels sentinels;
  private final ReferenceHandler referenceHandler;
  private final Schedule schedule;
  private final long unsampledBytes;

  private Phase phase = Phase.WARMING_UP;
  private long clock;
  private long start = Status.NO_START;
  private long phaseStartNanos = System.nanoTime();
  private int intervalBytes;
  private long liveBytes;
  private long lostSamples;

  /** Free heap after the last collection, less what has been allocated since. */
  private long headroomBytes;

  /** Set while the agent works, whose own allocations are sampled too. */
  private boolean busy;

  Sampler(Orders orders, Jni jni, Jvmti jvmti, long usedBeforeBytes) throws IOException {
    this.orders = orders;
    this.jni = jni;
    this.jvmti = jvmti;
    long env = jni.env();
    journal = new JournalWriter(orders.journal());
    classes = new Classes(jni, jvmti, journal);
    open = new OpenSamples(jni, journal);
    sentinels = new Sentinels(jni, env);
    referenceHandler = new ReferenceHandler(jni, env);
    schedule = new Schedule(orders.intervalBytes());
    jvmti.collectFully();
    // The earlier figure counts garbage too if the program's flags turn System.gc() off.
    unsampledBytes = Math.min(usedBeforeBytes, Agent.usedBytes());
    if (orders.skip().equals(Orders.Span.NOTHING)) {
      phase = Phase.RECORDING;
      start = 0;
    }
    look(env, false);
  }

  /** JVMTI's SampledObjectAlloc. An exception that left it would end the JVM. */
  synchronized void sampled(long env, long object, long type, long paddedBytes) {
    if (busy || !isActive()) {
      return;
    }
    busy = true;
    try {
      collectIfDue(env, paddedBytes);
      if (isActive()) {
        add(env, object, type, paddedBytes);
      }
    } catch (VirtualMachineError e) {
      // The program is out of heap or stack, which is for the program to find out.
      lostSamples++;
    } catch (IOException | RuntimeException | LinkageError e) {
      fail(e);
    } finally {
      busy = false;
    }
  }

  /** Ends the warm-up or the recording if its time is up. */
  synchronized void tick() {
    long millis = (System.nanoTime() - phaseStartNanos) / 1_000_000;
    if (millis >= span().millis()) {
      enter(nextPhase());
    }
  }

  /** The JVM is shutting down. */
  synchronized void exit() {
    enter(Phase.EXITED);
  }

  synchronized boolean isActive() {
    return phase == Phase.WARMING_UP || phase == Phase.RECORDING;
  }

  private Orders.Span span() {
    return phase == Phase.WARMING_UP ? orders.skip() : orders.stop();
  }

  private Phase nextPhase() {
    return phase == Phase.WARMING_UP ? Phase.RECORDING : Phase.REACHED_LIMIT;
  }

  private void collectIfDue(long env, long paddedBytes) throws IOException {
    headroomBytes -= paddedBytes;
    if (sentinels.sawCollection(env)) {
      // With that much room, the JVM had no reason of its own for a full collection.
      look(env, headroomBytes > YOUNG_BYTES);
    }
    if (clock - Math.max(0, start) >= span().bytes()) {
      enter(env, nextPhase());
    } else if (schedule.isFullDue(clock)) {
      jvmti.collectFully();
      look(env, false);
    } else if (schedule.isYoungDue(clock)) {
      sentinels.provokeYoungCollection(env);
      look(env, false);
    }
  }

  private void add(long env, long object, long type, long paddedBytes) throws IOException {
    int classIndex = classes.indexOf(env, type, paddedBytes);
    long sizeBytes = classes.sizeBytes(env, classIndex, object, paddedBytes);
    long weight = Format.weight(sizeBytes, intervalBytes);
    open.reserve();
    long weak = jni.newWeak(env, object);
    long number = journal.born(classIndex, sizeBytes, intervalBytes);
    clock += weight;
    open.add(weak, number, weight, clock - weight);
  }

  private void look(long env, boolean explicitIfFull) throws IOException {
    if (sentinels.sawFull(env)) {
      liveBytes = unsampledBytes + open.lookAfterFull(env, clock);
      journal.note(new FullCollection(clock, liveBytes, explicitIfFull));
      schedule.collectedFully(clock, liveBytes);
    } else {
      open.lookAfterYoung(env, clock);
    }
    sentinels.rearm(env);
    referenceHandler.awaitIdle(env);
    schedule.collected(clock);
    headroomBytes = Runtime.getRuntime().freeMemory();
    intervalBytes = schedule.intervalBytes(phase == Phase.WARMING_UP ? 0 : clock - start);
    jvmti.setInterval(intervalBytes);
    publish();
  }

  private void enter(Phase next) {
    if (isActive()) {
      busy = true;
      try {
        long env = jni.env();
        if (sentinels.sawCollection(env)) {
          look(env, headroomBytes > YOUNG_BYTES);
        }
        enter(env, next);
      } catch (VirtualMachineError e) {
        lostSamples++;
      } catch (IOException | RuntimeException e) {
        fail(e);
      } finally {
        busy = false;
      }
    }
  }

  /**
   * A full collection shows exactly what is live at a boundary. At the exit it would mislead: all
   * that main held has just died, and would seem to have died at any time since the last one.
   */
  private void enter(long env, Phase next) throws IOException {
    if (next != Phase.EXITED) {
      jvmti.collectFully();
      look(env, false);
    }
    phase = next;
    phaseStartNanos = System.nanoTime();
    if (next == Phase.RECORDING) {
      start = clock;
    } else {
      jvmti.stopSampling();
      open.closeAll(env);
    }
    publish();
  }

  private void publish() throws IOException {
    journal.publish(new Status(phase, clock, start, liveBytes, unsampledBytes, lostSamples));
  }

  private void fail(Throwable cause) {
    phase = Phase.FAILED;
    Agent.complain(cause);
    try {
      publish();
    } catch (IOException e) {
      Agent.complain(e);
    }
  }
}
