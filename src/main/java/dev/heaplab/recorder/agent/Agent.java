package dev.heaplab.recorder.agent;

import com.sun.management.OperatingSystemMXBean;
import dev.heaplab.recorder.format.RecordedJvm;
import dev.heaplab.recorder.journal.Identity;
import dev.heaplab.recorder.journal.Journal;
import dev.heaplab.recorder.journal.JournalWriter;
import dev.heaplab.recorder.journal.Orders;
import dev.heaplab.recorder.journal.Status;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;

/** The agent's thread: it takes each turn that the stub gives it, until the recording ends. */
public final class Agent extends Thread {
  private static final long TICK_MILLIS = 50;
  private static final long NANOS_PER_LOOK_AT_LAUNCHER = 1_000_000_000;
  private static final int MAX_PROGRAM_CHARS = 200;

  private final Orders orders;
  private final long usedBeforeBytes;
  private final long startNanos = System.nanoTime();
  private final CountDownLatch ready = new CountDownLatch(1);
  private volatile boolean exiting;

  private Agent(Orders orders, long usedBeforeBytes) {
    // In the system's group, where a program that counts or joins its own threads does not look.
    super(Thread.currentThread().getThreadGroup().getParent(), "heaplab-recorder");
    this.orders = orders;
    this.usedBeforeBytes = usedBeforeBytes;
    setDaemon(true);
  }

  /** Returns when sampling has begun, or cannot. */
  public static void start(String orders, long usedBytes) {
    Agent agent = new Agent(Orders.decode(orders), usedBytes);
    Runtime.getRuntime().addShutdownHook(agent.new Exit());
    Sampler.redrawDistance(agent.orders.intervalBytes());
    agent.start();
    try {
      agent.ready.await();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private final class Exit extends Thread {
    Exit() {
      super("heaplab-recorder-exit");
    }

    @Override
    public void run() {
      exiting = true;
      Stub.demandTurn();
      try {
        Agent.this.join();
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
    }
  }

  @Override
  public void run() {
    JournalWriter journal = null;
    try {
      Path directory = Journal.createIn(orders.journals());
      journal = new JournalWriter(directory, identity());
      record(journal);
    } catch (IOException | RuntimeException | LinkageError | VirtualMachineError e) {
      Stub.stopSampling();
      fail(journal, e);
    } finally {
      ready.countDown();
    }
  }

  private static Identity identity() {
    if (ModuleLayer.boot().findModule("jdk.management").isEmpty()) {
      throw new CannotRecordException("this Java runtime lacks the module jdk.management");
    }
    OwnFlags flags = new OwnFlags(ManagementFactory.getRuntimeMXBean().getInputArguments());
    String program = System.getProperty("sun.java.command", "java").split(" ", 2)[0];
    return new Identity(
        program.substring(0, Math.min(program.length(), MAX_PROGRAM_CHARS)),
        Runtime.version().feature(),
        new RecordedJvm(
            ((OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean())
                .getTotalMemorySize(),
            Runtime.getRuntime().availableProcessors(),
            flags.text(),
            flags.metaspaceBytes()));
  }

  private void record(JournalWriter journal) throws IOException {
    Optional<ProcessHandle> launcher = ProcessHandle.of(orders.launcher());
    Sampler sampler = new Sampler(orders, journal, usedBeforeBytes, startNanos);
    ready.countDown();
    long lookedAtNanos = System.nanoTime();
    while (sampler.isActive()) {
      if (exiting || sampler.isTimeUp()) {
        Stub.demandTurn();
      }
      if (Stub.awaitTurn(TICK_MILLIS)) {
        sampler.takeTurn(exiting);
      }
      if (System.nanoTime() - lookedAtNanos > NANOS_PER_LOOK_AT_LAUNCHER) {
        lookedAtNanos = System.nanoTime();
        if (launcher.isPresent() && !launcher.get().isAlive()) {
          // Nobody is left to read the journal, or to delete it.
          Stub.stopSampling();
          Journal.deleteAllIn(orders.journals());
          return;
        }
      }
    }
  }

  private static void fail(@Nullable JournalWriter journal, Throwable cause) {
    say(
        "cannot record, and the program runs on: "
            + (cause instanceof CannotRecordException ? cause.getMessage() : cause));
    try {
      if (journal != null) {
        journal.overwrite(new Status(Status.Phase.FAILED, 0, Status.NO_START, 0, 0, 0));
      }
    } catch (IOException e) {
      say("cannot tell the launcher so: " + e);
    }
  }

  /** Not on {@code System.err}, which is the program's to replace or to lock. */
  static void say(String message) {
    new PrintStream(new FileOutputStream(FileDescriptor.err), true)
        .println("heaplab-recorder: " + message);
  }
}
