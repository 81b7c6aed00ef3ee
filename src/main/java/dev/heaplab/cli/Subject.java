package dev.heaplab.cli;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.heaplab.input.InputDescription;
import dev.heaplab.input.InputFile;
import dev.heaplab.input.InputFormats;
import dev.heaplab.input.MalformedInputException;
import dev.heaplab.recorder.launcher.Command;
import dev.heaplab.recorder.launcher.ProcessTree;
import dev.heaplab.recorder.launcher.RefusalException;
import dev.heaplab.tuning.price.GcLog;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CancellationException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The user's program, which is run under other flags, and recorded. */
final class Subject {
  private static final String RECORDER = "/downloads/heaplab-recorder.jar";
  private static final Pattern LOG_NAME = Pattern.compile("gc-(\\d+)\\.log");
  private static final int INTERRUPTED = 128 + 2;
  private static final int QUOTED_BYTES = 1500;
  private static final Comparator<RealRun> BUSIER =
      Comparator.comparingLong((RealRun run) -> run.survey().allocatedBytes())
          .thenComparingLong(RealRun::peakResidentBytes);
  private static final Duration UNLIMITED = Duration.ofDays(365);

  /** A run that failed or was cut short. The message goes on from "it". */
  static final class Failure extends Exception {
    private static final long serialVersionUID = 1;

    final String output;

    Failure(String message, String output) {
      super(message);
      this.output = output;
    }
  }

  private final List<String> words;
  private final Command command;
  private final @Nullable Duration stopTime;
  private final Scratch scratch;
  private int runs;

  Subject(List<String> words, @Nullable Duration stopTime, Scratch scratch) {
    this.words = words;
    this.stopTime = stopTime;
    this.scratch = scratch;
    if (stopTime != null && !ProcessTree.canTerminate()) {
      throw new UntunableException(
          "--stop-time needs SIGTERM, which this system lacks: each run of the server would be"
              + " killed without its shutdown hooks");
    }
    try {
      command = Command.of(words);
    } catch (RefusalException refusal) {
      throw new UntunableException(String.valueOf(refusal.getMessage()));
    }
  }

  List<String> words() {
    return words;
  }

  /** How often it has been started. */
  int runs() {
    return runs;
  }

  boolean isStopped() {
    return stopTime != null;
  }

  RealRun runAsItIs() throws IOException, InterruptedException, Failure {
    return run(List.of(), UNLIMITED);
  }

  /** With these flags after its own, and its own choice of collector undone. */
  RealRun runWith(String flags, Duration limit) throws IOException, InterruptedException, Failure {
    return run(
        Stream.concat(Command.NO_COLLECTOR.stream(), Stream.of(flags.split(" "))).toList(), limit);
  }

  private RealRun run(List<String> flags, Duration limit)
      throws IOException, InterruptedException, Failure {
    String name = "run-%02d".formatted(++runs);
    Path folder = scratch.make(root -> Files.createDirectory(root.resolve(name)));
    // A trial that runs out of memory must fail at once, and leave no dump in the user's folders.
    List<String> all = new ArrayList<>(flags);
    if (!flags.isEmpty()) {
      all.addAll(List.of("-XX:+ExitOnOutOfMemoryError", "-XX:-HeapDumpOnOutOfMemoryError"));
    }
    all.add("-Xlog:gc*:file=" + folder.resolve("gc-%p.log") + "::filecount=0");
    Path output = folder.resolve("output");
    ResidentMemory memory = new ResidentMemory();
    ProcessBuilder builder = scratch.make(_ -> command.builder(all, folder));
    long start = System.nanoTime();
    Process process = scratch.start(builder, output);
    long deadline = start + requireNonNullElse(stopTime, limit).toNanos();
    boolean ended = false;
    while (!ended && System.nanoTime() - deadline < 0) {
      memory.sample(scratch.running());
      ended = process.waitFor(ResidentMemory.interval());
    }
    double elapsedMillis = (double) (System.nanoTime() - start) / 1e6;
    scratch.stop();
    scratch.requireOpen();
    requireNotInterrupted(process);
    if (ended && process.exitValue() != 0) {
      String said = tail(output);
      throw new Failure(
          said.contains("OutOfMemoryError")
              ? "ran out of memory"
              : "ended with status " + process.exitValue(),
          said);
    }
    if (!ended && stopTime == null) {
      throw new Failure(
          String.format(Locale.ROOT, "was cut short after %.1f s", elapsedMillis / 1000), "");
    }
    return busiest(folder, name + ".log", elapsedMillis, memory);
  }

  /**
   * A script may start several JVMs. As the recorder does, this takes the one that allocates most.
   */
  private RealRun busiest(Path folder, String name, double elapsedMillis, ResidentMemory memory)
      throws IOException, Failure {
    RealRun busiest = null;
    for (String file : requireNonNull(folder.toFile().list())) {
      Matcher pid = LOG_NAME.matcher(file);
      if (pid.matches()) {
        InputFile log = new InputFile(folder.resolve(file), describe(folder.resolve(file)));
        RealRun run =
            new RealRun(
                log,
                GcLog.of("log", name, log.description()),
                elapsedMillis,
                memory.peakBytes(Long.parseLong(pid.group(1))));
        busiest = busiest == null || BUSIER.compare(run, busiest) > 0 ? run : busiest;
      }
    }
    if (busiest == null) {
      throw new Failure(
          "started no JVM that wrote a GC log; it needs JDK 17 or later, on this machine and not in"
              + " a container or a daemon",
          tail(folder.resolve("output")));
    }
    InputFile found = busiest.file();
    return new RealRun(
        new InputFile(
            scratch.make(root -> Files.move(found.path(), root.resolve(name))),
            found.description()),
        busiest.log(),
        elapsedMillis,
        busiest.peakResidentBytes());
  }

  private static InputDescription describe(Path file) throws IOException {
    try {
      return InputFormats.describe(file, Long.MAX_VALUE);
    } catch (MalformedInputException refusal) {
      throw new UntunableException(
          "what the program's JVM wrote cannot be used: " + refusal.getMessage());
    }
  }

  InputFile record() throws IOException, InterruptedException {
    runs++;
    Path jar =
        scratch.make(
            root -> {
              try (InputStream recorder =
                  requireNonNull(Subject.class.getResourceAsStream(RECORDER))) {
                Files.copy(recorder, root.resolve("recorder.jar"));
                return root.resolve("recorder.jar");
              }
            });
    Path recording = jar.resolveSibling("program.recording");
    Path output = jar.resolveSibling("recorder-output");
    List<String> line =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Djava.io.tmpdir=" + jar.getParent(),
                "-jar",
                jar.toString(),
                "-q",
                "-o",
                recording.toString()));
    if (stopTime != null) {
      line.addAll(List.of("--stop-time", stopTime.toMillis() + "ms"));
    }
    line.add("--");
    line.addAll(words);
    Process recorder = scratch.start(new ProcessBuilder(line), output);
    while (!recorder.waitFor(ResidentMemory.interval())) {
      scratch.running();
    }
    scratch.stop();
    scratch.requireOpen();
    requireNotInterrupted(recorder);
    if (recorder.exitValue() != 0 || !Files.exists(recording)) {
      throw new UntunableException(
          "the program could not be recorded. Its output ends:\n" + tail(output));
    }
    return new InputFile(recording, describe(recording));
  }

  /** Ctrl-C reaches the program too, which may end of it before this JVM has begun to. */
  private static void requireNotInterrupted(Process process) {
    if (!process.isAlive() && process.exitValue() == INTERRUPTED) {
      throw new CancellationException();
    }
  }

  private static String tail(Path output) throws IOException {
    try (InputStream in = Files.newInputStream(output)) {
      in.skipNBytes(Math.max(0, Files.size(output) - QUOTED_BYTES));
      return new String(in.readNBytes(QUOTED_BYTES), StandardCharsets.UTF_8).strip();
    }
  }
}
