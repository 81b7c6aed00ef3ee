package dev.heaplab.recorder.launcher;

import dev.heaplab.recorder.format.Ending;
import dev.heaplab.recorder.format.RecordingWriter;
import dev.heaplab.recorder.journal.FullCollection;
import dev.heaplab.recorder.journal.Journal;
import dev.heaplab.recorder.journal.Orders;
import dev.heaplab.recorder.journal.Status;
import dev.heaplab.recorder.journal.Status.Phase;
import dev.heaplab.recorder.lifetimes.Transcriber;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One recording, from the command line to the exit status. */
public final class Launcher {
  /** The exit status when the program was not started. */
  public static final int REFUSED = 2;

  public static final String NEEDS_NEWER_JDK =
      "recording needs JDK 22 or later, and this is JDK %s. The program can be recorded on a newer"
          + " JDK without being rebuilt: use that JDK's java for the recorder and after the --";

  /** The exit status when the program succeeded but there is no recording. */
  private static final int NO_RECORDING = 1;

  private static final long POLL_MILLIS = 100;

  private final Options options;
  private final JavaCommand command;
  private final TargetJvm jvm;
  private final Console console;
  private @Nullable Child child;

  private Launcher(Options options) throws RefusalException, InterruptedException {
    this.options = options;
    command = JavaCommand.parse(options.command());
    jvm = TargetJvm.probe(command);
    console = new Console(options.quiet());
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
      return new Launcher(Options.parse(all)).record();
    } catch (RefusalException e) {
      Console.say(String.valueOf(e.getMessage()));
      return REFUSED;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return NO_RECORDING;
    }
  }

  private int record() throws RefusalException, InterruptedException {
    int status = NO_RECORDING;
    try {
      boolean whole = runAndWrite();
      if (child != null) {
        int own = child.awaitStatus();
        status = child.wasTerminated() ? 0 : own;
      }
      status = status == 0 && !whole ? NO_RECORDING : status;
      return status;
    } finally {
      if (child != null) {
        child.release(status);
      }
    }
  }

  /** Returns whether the recording is whole. */
  private boolean runAndWrite() throws RefusalException, InterruptedException {
    try (OutputStream file = Files.newOutputStream(options.output());
        Journal journal = Journal.beside(options.output())) {
      RecordingWriter out = new RecordingWriter(file);
      Path argumentFile = journal.directory().resolve("options");
      try {
        Child started = new Child(command.with(flags(journal), argumentFile));
        child = started;
        watch(started, journal);
        return finish(started, journal, out);
      } finally {
        Files.deleteIfExists(argumentFile);
      }
    } catch (IOException e) {
      String problem = "cannot write " + options.output() + " (" + e + ")";
      if (child == null) {
        throw new RefusalException(problem);
      }
      Console.say(problem);
      return false;
    }
  }

  private List<String> flags(Journal journal) {
    if (jvm.maxHeapBytes() > TargetJvm.MAX_HEAP_BYTES) {
      Console.say("the heap is cut to 31 GiB, the most that HeapLab simulates");
    }
    Orders orders =
        new Orders(
            journal.directory(),
            ProcessHandle.current().pid(),
            options.intervalBytes(),
            options.skip(),
            options.stop());
    String jar = Launcher.class.getProtectionDomain().getCodeSource().getLocation().toString();
    List<String> flags = new ArrayList<>(jvm.recordingFlags());
    flags.add("-javaagent:" + Path.of(URI.create(jar)) + "=" + orders.encode());
    return flags;
  }

  /** Returns when the program has ended, or else the recording has and the program runs on. */
  private void watch(Child program, Journal journal) throws IOException, InterruptedException {
    while (!program.await(POLL_MILLIS)) {
      Status status = journal.status();
      if (status.phase() == Phase.REACHED_LIMIT) {
        if (!options.keepRunning()) {
          program.terminate();
        }
        return;
      }
      if (status.phase() == Phase.WARMING_UP || status.phase() == Phase.RECORDING) {
        console.progress(status);
      }
    }
  }

  private boolean finish(Child program, Journal journal, RecordingWriter out)
      throws IOException, InterruptedException {
    Status status = journal.status();
    Ending ending =
        switch (status.phase()) {
          case REACHED_LIMIT -> Ending.LIMIT;
          case EXITED -> Ending.EXIT;
          default -> Ending.HALT;
        };
    if (ending == Ending.HALT && program.awaitStatus() == Child.KILLED) {
      Console.say("the program was killed, so " + options.output() + " is cut short");
      return false;
    }
    if (status.phase() == Phase.NOT_STARTED || status.phase() == Phase.FAILED) {
      Console.say("there is no recording, for the reason given above");
      return false;
    }
    if (status.start() == Status.NO_START) {
      Console.say("there is no recording: the program ended during the warm-up to be skipped");
      return false;
    }
    Transcriber.transcribe(journal, jvm.release(), ending, out);
    long mostLiveBytes =
        journal.notes().fullCollections().stream()
            .mapToLong(FullCollection::liveBytes)
            .max()
            .orElse(0);
    console.summary(status, mostLiveBytes, options.output(), Files.size(options.output()));
    return true;
  }
}
