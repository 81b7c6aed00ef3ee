package dev.heaplab.cli;

import static java.util.Objects.requireNonNullElse;

import dev.heaplab.settings.InvalidSettingException;
import dev.heaplab.tuning.search.Aim;
import dev.heaplab.tuning.search.Goal;
import dev.heaplab.tuning.search.ReplayException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.cfg.EnumFeature;
import tools.jackson.databind.json.JsonMapper;

/** The options of {@code tune}, and what becomes of its result. */
@CommandLine.Command(
    name = "heaplab.jar tune",
    sortOptions = false,
    usageHelpWidth = 100,
    customSynopsis = "java -jar heaplab.jar tune [OPTIONS] -- COMMAND...",
    description = {
      "",
      "Finds heap and collector flags for a Java program, and proves them on this machine.",
      "",
      "It RUNS THE COMMAND SEVERAL TIMES, with no input and its output hidden, so give it one that"
          + " does the same work each time and is safe to repeat. It records one run, tries many"
          + " settings in simulation, runs the best for real, and prints the flags to use, or says"
          + " to keep yours.",
      ""
    },
    footer = {
      "",
      "Examples:",
      "  java -jar heaplab.jar tune -- java -Xmx1g -jar app.jar",
      "  java -jar heaplab.jar tune --goal memory --html report.html -- mvn -o compile",
      "  java -jar heaplab.jar tune --goal latency --stop-time 60s -- bin/start   (keep it under"
          + " load)",
      "",
      "The exit status is 0 with any verdict, 1 if the program cannot be tuned, and 2 for a bad"
          + " option."
    })
final class TuneCommand implements Callable<Integer> {
  private static final int LEAST_RUNS = 5;

  @Option(
      names = "--goal",
      paramLabel = "GOAL",
      description = {
        "pauses: the least time in pauses, in the present heap (default)",
        "latency: the shortest worst pause, in that heap",
        "memory: the least maximum heap"
      })
  private Goal goal = Goal.PAUSES;

  @Option(
      names = "--extra-pause-percent",
      paramLabel = "N",
      description = "How much of the present run time a goal may cost, in pauses and in all (5)")
  private double extraPausePercent = Aim.USUAL_EXTRA_PERCENT;

  @Option(names = "--max-pause-millis", paramLabel = "N", description = "Accept no longer pause")
  private @Nullable Double maxPauseMillis;

  @Option(
      names = "--stop-time",
      paramLabel = "TIME",
      converter = Time.class,
      description = "For a server: end each run after this time, such as 90s or 5m")
  private @Nullable Duration stopTime;

  @Option(
      names = "--max-runs",
      paramLabel = "N",
      description = "Run the program at most this often (14)")
  private int maxRuns = 14;

  @Option(names = "--report", paramLabel = "FILE", description = "Write the result as JSON")
  private @Nullable Path json;

  @Option(names = "--html", paramLabel = "FILE", description = "Write it as one page, with charts")
  private @Nullable Path html;

  @Option(
      names = "--keep",
      paramLabel = "FOLDER",
      description = "Keep the recording and the GC logs there, for the service")
  private @Nullable Path keep;

  @Option(
      names = {"-q", "--quiet"},
      description = "Show no progress")
  private boolean quiet;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this text")
  @SuppressWarnings("unused") // Picocli acts on it.
  private boolean help;

  @Parameters(
      arity = "1..*",
      paramLabel = "COMMAND",
      description = "java with your flags, or a script that starts it")
  private List<String> command = List.of();

  /** Reads a time as the recorder does. */
  static final class Time implements CommandLine.ITypeConverter<Duration> {
    @Override
    public Duration convert(String text) {
      Matcher time =
          Pattern.compile("(\\d{1,6}(?:\\.\\d{1,6})?)(ms|s|m|h|)")
              .matcher(text.toLowerCase(Locale.ROOT));
      long millis =
          !time.matches()
              ? 0
              : Math.round(
                  Double.parseDouble(time.group(1))
                      * switch (time.group(2)) {
                        case "ms" -> 1;
                        case "m" -> 60_000;
                        case "h" -> 3_600_000;
                        default -> 1000;
                      });
      if (millis == 0) {
        throw new CommandLine.TypeConversionException(
            "'" + text + "' is not a time such as 90s, 5m or 1h");
      }
      return Duration.ofMillis(millis);
    }
  }

  @Override
  public Integer call() throws InterruptedException {
    Aim aim;
    try {
      aim = new Aim(goal, extraPausePercent, maxPauseMillis);
      InvalidSettingException.requireRange("--max-runs", maxRuns, LEAST_RUNS, 1000);
      requireWritable();
    } catch (InvalidSettingException refusal) {
      System.err.println("tune: " + refusal.getMessage());
      return CommandLine.ExitCode.USAGE;
    }
    Consumer<String> progress = quiet ? _ -> {} : System.err::println;
    try (Scratch scratch = new Scratch()) {
      progress.accept(
          "This runs the program up to %d times, with its output hidden. Ctrl-C stops it."
              .formatted(maxRuns));
      Tuner tuner = new Tuner(new Subject(command, stopTime, scratch), aim, maxRuns, progress);
      TuneReport report;
      try {
        report = tuner.tune();
      } catch (RuntimeException | IOException failure) {
        // After Ctrl-C, whatever failed did so because its files had gone.
        scratch.requireOpen();
        throw failure;
      }
      System.out.print(Summary.of(report));
      write(report, tuner);
      return CommandLine.ExitCode.OK;
    } catch (CancellationException _) {
      return CommandLine.ExitCode.SOFTWARE;
    } catch (UntunableException | ReplayException | InvalidSettingException failure) {
      System.err.println("tune: " + failure.getMessage());
    } catch (IOException failure) {
      System.err.println("tune: " + failure);
    }
    return CommandLine.ExitCode.SOFTWARE;
  }

  /** Before any run, since a mistake would otherwise show only after the last. */
  private void requireWritable() {
    for (Path file :
        Stream.of(json, html).filter(Objects::nonNull).map(Path::toAbsolutePath).toList()) {
      Path folder = requireNonNullElse(file.getParent(), file);
      boolean writable =
          Files.exists(file)
              ? !Files.isDirectory(file) && Files.isWritable(file)
              : Files.isDirectory(folder) && Files.isWritable(folder);
      if (!writable) {
        throw new InvalidSettingException(file.toString(), "cannot be written");
      }
    }
    if (keep != null) {
      String[] held = keep.toFile().list();
      if (held == null ? !keep.toFile().mkdirs() : held.length > 0 || !Files.isWritable(keep)) {
        throw InvalidSettingException.mustBe(
            "--keep", keep.toString(), "a new or empty folder that can be written");
      }
    }
  }

  private void write(TuneReport report, Tuner tuner) throws IOException {
    if (json != null) {
      JsonMapper mapper =
          JsonMapper.builder()
              .enable(EnumFeature.WRITE_ENUMS_TO_LOWERCASE)
              .enable(MapperFeature.INFER_RECORD_GETTERS_FROM_COMPONENTS_ONLY)
              .disable(MapperFeature.SORT_PROPERTIES_ALPHABETICALLY)
              .build();
      Files.writeString(
          json, mapper.writerWithDefaultPrettyPrinter().writeValueAsString(report) + "\n");
    }
    if (html != null) {
      Files.writeString(
          html,
          HtmlReport.of(
              report, tuner.pausesOf(report.presentFlags()), tuner.pausesOf(report.jvmFlags())));
    }
    if (keep != null) {
      for (Path file : tuner.evidence()) {
        Files.copy(file, keep.resolve(file.getFileName()));
      }
    }
  }
}
