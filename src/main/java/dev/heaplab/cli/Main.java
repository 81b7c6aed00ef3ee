package dev.heaplab.cli;

import dev.heaplab.service.HeapLabApplication;
import dev.heaplab.settings.Spelling;
import java.util.Arrays;
import java.util.List;
import picocli.CommandLine;

/** The jar's entry. */
public final class Main {
  private static final String USAGE =
      """
      Usage: java -jar heaplab.jar tune [OPTIONS] -- COMMAND...   find better JVM flags for a program
             java -jar heaplab.jar [--server.port=8080 ...]       start the service

      tune --help lists its options.
      """;

  private Main() {}

  public static void main(String[] args) {
    String first = args.length == 0 ? "" : args[0];
    if (first.equals("tune")) {
      System.exit(tune().execute(Arrays.copyOfRange(args, 1, args.length)));
    } else if (List.of("-h", "--help", "help").contains(first)) {
      System.out.print(USAGE);
    } else if (first.isEmpty() || first.startsWith("--")) {
      HeapLabApplication.main(args);
    } else {
      System.err.print("There is no subcommand " + Spelling.show(first) + ".\n" + USAGE);
      System.exit(CommandLine.ExitCode.USAGE);
    }
  }

  /** The program's own words, its {@code @files} too, are passed on as they are. */
  static CommandLine tune() {
    return new CommandLine(new TuneCommand())
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExpandAtFiles(false)
        .setStopAtPositional(true);
  }
}
