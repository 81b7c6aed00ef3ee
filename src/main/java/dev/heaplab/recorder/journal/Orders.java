package dev.heaplab.recorder.journal;

import java.net.URI;
import java.nio.file.Path;

/**
 * What the launcher asks of the agent.
 *
 * @param journals where each JVM makes its journal
 * @param launcher its process id
 * @param skip the warm-up
 * @param stop counted from the end of the warm-up
 */
public record Orders(
    Path journals, long launcher, int intervalBytes, boolean stores, Span skip, Span stop) {
  /** Eden and each survivor space in the recorded JVM. */
  public static final int SPACE_BYTES = 16 << 20;

  /** The young collections that copy a survivor before the next one promotes it. */
  public static final int TENURING_THRESHOLD = 2;

  /** The recorder's flags for a JVM lie between these two, so that the agent can tell them. */
  public static final String FIRST_FLAG = "-Dheaplab.recorder=begin";

  public static final String LAST_FLAG = "-Dheaplab.recorder=end";

  /** A stretch of the run, which ends at whichever of the two comes first. */
  public record Span(long bytes, long millis) {
    public static final long UNLIMITED = Long.MAX_VALUE / 4;
    public static final Span NOTHING = new Span(0, 0);
    public static final Span EVERYTHING = new Span(UNLIMITED, UNLIMITED);
  }

  /** As an agent's argument, in ASCII. */
  public String encode() {
    return String.join(
        ",",
        Long.toString(launcher),
        Integer.toString(intervalBytes),
        Long.toString(skip.bytes()),
        Long.toString(skip.millis()),
        Long.toString(stop.bytes()),
        Long.toString(stop.millis()),
        Boolean.toString(stores),
        journals.toUri().toASCIIString());
  }

  public static Orders decode(String text) {
    String[] parts = text.split(",", 8);
    return new Orders(
        Path.of(URI.create(parts[7])),
        Long.parseLong(parts[0]),
        Integer.parseInt(parts[1]),
        Boolean.parseBoolean(parts[6]),
        new Span(Long.parseLong(parts[2]), Long.parseLong(parts[3])),
        new Span(Long.parseLong(parts[4]), Long.parseLong(parts[5])));
  }
}
