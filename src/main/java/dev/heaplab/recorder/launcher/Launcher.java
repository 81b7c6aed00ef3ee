package dev.heaplab.recorder.launcher;

import dev.heaplab.recorder.format.Ending;
import dev.heaplab.recorder.format.RecordingWriter;
import dev.heaplab.recorder.journal.Orders;
import dev.heaplab.recorder.journal.Orders.Span;
import dev.heaplab.recorder.journal.Status;
import dev.heaplab.recorder.journal.Status.Phase;
import dev.heaplab.recorder.launcher.Jvms.Jvm;
import dev.heaplab.recorder.lifetimes.Transcriber;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** One recording, from the command line to the exit status. */
public final class Launcher {
  /** The exit status when the program was not started. */
  public static final int REFUSED = 2;

  public static final int OLDEST_JDK = 17;

  public static final String NEEDS_NEWER_JDK =
      "recording needs JDK 17 or later, and this is JDK %s. The program can be recorded on a newer"
          + " JDK without being rebuilt: start it with that JDK's java";

  /** The exit status when the program succeeded but there is no recording. */
  private static final int NO_RECORDING = 1;

  private static final long POLL_MILLIS = 100;

  /** A script may end before the JVM that it has put in the background has reached the agent. */
  private static final long MILLIS_FOR_A_FIRST_JVM = 5000;

  /** Until then it may not even be a JVM yet. */
  private static final long MILLIS_TO_FORK = 500;

  /** A program that fails with less than this has not got as far as its work. */
  private static final long LEAST_BYTES_OF_A_FAILURE = 2 << 20;

  private final Options options;
  private final Command command;
  private final Output output;
  private final Console console;
  private final Child child;
  private final Jvms jvms;
  private final long startNanos = System.nanoTime();
  private boolean stopped;

  /** Starts the program. */
  private Launcher(Options options, Command command, Output output)
      throws IOException, RefusalException {
    this.options = options;
    this.command = command;
    this.output = output;
    console = new Console(options.quiet());
    Orders orders =
        new Orders(
            output.scratch(),
            ProcessHandle.current().pid(),
            options.intervalBytes(),
            options.stores(),
            options.skip(),
            options.stop());
    ProcessBuilder builder = command.builder(Injection.flags(command, orders), output.scratch());
    try {
      child = new Child(builder);
    } catch (IOException e) {
      throw new RefusalException(String.valueOf(e.getMessage()));
    }
    jvms = new Jvms(output.scratch(), child);
  }

  /** Returns the exit status, which is the program's wherever it has one of its own. */
  public static int run(String[] arguments) {
    List<String> all = List.of(arguments);
    List<String> own = all.stream().takeWhile(word -> !word.equals("--")).toList();
    if (all.isEmpty() || own.contains("-h") || own.contains("--help")) {
      (all.isEmpty() ? System.err : System.out).print(Options.USAGE);
      return all.isEmpty() ? REFUSED : 0;
    }
    try {
      return run(Options.parse(all));
    } catch (RefusalException e) {
      Console.say(String.valueOf(e.getMessage()));
      return REFUSED;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return NO_RECORDING;
    }
  }

  private static int run(Options options) throws RefusalException, InterruptedException {
    Command command = Command.of(options.command());
    int release = command.release().orElse(OLDEST_JDK);
    if (release < OLDEST_JDK) {
      throw new RefusalException(NEEDS_NEWER_JDK.replace("%s", Integer.toString(release)));
    }
    Launcher launcher = null;
    int status = NO_RECORDING;
    try (Output output = new Output(options.output())) {
      launcher = new Launcher(options, command, output);
      status = launcher.record();
    } catch (IOException e) {
      if (launcher == null) {
        throw new RefusalException("cannot write " + options.output() + " (" + e + ")");
      }
      Console.say("cannot delete the journal (" + e + ")");
    } finally {
      if (launcher != null) {
        launcher.child.release(status);
      }
    }
    return status;
  }

  private int record() throws InterruptedException {
    watchUntil(() -> jvms.anyIs(Phase.REACHED_LIMIT) && !jvms.any(Jvm::isRecording));
    boolean whole = false;
    try {
      jvms.refresh();
      whole = write();
    } catch (IOException e) {
      Console.say("cannot write " + options.output() + " (" + e + ")");
    }
    // A JVM that starts later needs the stub, so the journals stay until the last has ended.
    watchUntil(() -> false);
    int status = child.wasTerminated() ? 0 : child.awaitStatus();
    return status == 0 && !whole ? NO_RECORDING : status;
  }

  /** Returns when the condition holds, or the command and all its JVMs have ended. */
  private void watchUntil(BooleanSupplier condition) throws InterruptedException {
    while (true) {
      boolean ended = child.await(POLL_MILLIS);
      try {
        jvms.refresh();
      } catch (IOException e) {
        // The time limit must hold all the same. If it lasts, writing the recording reports it.
        console.unreadable(e);
      }
      if (!stopped && !options.keepRunning() && isTimeToStop()) {
        stopped = true;
        child.terminate();
        if (!ProcessTree.canTerminate()) {
          Console.say(
              "the limit is reached, but on this system only Ctrl-C ends a program with its"
                  + " shutdown hooks, so it runs on until then");
        }
      }
      if (condition.getAsBoolean() || (ended && !jvms.any(Jvm::isRunning) && !mayYetStartAJvm())) {
        return;
      }
      jvms.all().stream()
          .filter(Jvm::isRecording)
          .findFirst()
          .ifPresent(jvm -> console.progress(jvm.status()));
      if (ended) {
        jvms.all().stream()
            .filter(jvm -> !stopped && jvm.isRunning())
            .findFirst()
            .ifPresent(jvm -> console.waitingFor(jvm.journal().pid()));
        Thread.sleep(POLL_MILLIS);
      }
    }
  }

  private boolean mayYetStartAJvm() throws InterruptedException {
    if (!command.isScript() || stopped || child.awaitStatus() != 0) {
      return false;
    }
    return child.millisSinceEnd() < MILLIS_TO_FORK
        || (child.millisSinceEnd() < MILLIS_FOR_A_FIRST_JVM
            && jvms.mayBeStarting(Duration.ofMillis(MILLIS_FOR_A_FIRST_JVM)));
  }

  /** An agent keeps the limits. Where none can, as on a full disk, the launcher does. */
  private boolean isTimeToStop() {
    if (jvms.anyIs(Phase.REACHED_LIMIT)) {
      return true;
    }
    if (options.stop().equals(Span.EVERYTHING)
        || jvms.any(jvm -> jvm.isRunning() && jvm.status().isActive())) {
      return false;
    }
    if (options.stop().millis() == Span.UNLIMITED) {
      return jvms.anyIs(Phase.FAILED);
    }
    long skipMillis = options.skip().millis() == Span.UNLIMITED ? 0 : options.skip().millis();
    long startMillis = jvms.anyIs(Phase.FAILED) ? 0 : MILLIS_FOR_A_FIRST_JVM;
    return (System.nanoTime() - startNanos) / 1_000_000
        >= startMillis + skipMillis + options.stop().millis();
  }

  /** Returns whether there is a recording. */
  private boolean write() throws IOException {
    List<Jvm> all = jvms.all();
    String problem = whyNoRecording(all);
    if (problem != null) {
      Console.say("there is no recording" + problem);
      return false;
    }
    Jvm chosen = all.get(0);
    Ending ending =
        switch (chosen.status().phase()) {
          case REACHED_LIMIT -> Ending.LIMIT;
          case EXITED -> Ending.EXIT;
          default -> Ending.HALT;
        };
    try (OutputStream file = output.openDraft()) {
      Transcriber.transcribe(chosen.journal(), ending, new RecordingWriter(file));
    }
    Path file = output.commit(child.hasFailed());
    if (all.size() > 1) {
      console.choice(all);
    }
    console.summary(file);
    return true;
  }

  private @Nullable String whyNoRecording(List<Jvm> all) {
    if (all.isEmpty()) {
      return command.isScript()
          ? ": no JVM started, or none with the environment that the command was given. A daemon"
              + " that was running already, sudo and containers are out of the recorder's reach"
          : ", for the reason given above";
    }
    Status status = all.get(0).status();
    // Another JVM's recording would pass for that of the one that failed.
    if (jvms.anyIs(Phase.FAILED) || status.phase() == Phase.NOT_STARTED) {
      return ", for the reason given above";
    }
    if (status.start() == Status.NO_START) {
      return ": the program ended during the warm-up to be skipped";
    }
    return child.hasFailed() && status.clock() < LEAST_BYTES_OF_A_FAILURE
        ? ": the program failed as it started"
        : null;
  }
}
