package dev.heaplab.hotspot.log.read;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns lines into pauses, and keeps count of those that it cannot. */
public final class PauseReader {
  private static final int MAX_EXAMPLES = 5;
  private static final int MAX_EXAMPLE_LENGTH = 200;

  /** A full pause may begin within a young one. */
  private static final int MAX_NESTING = 2;

  /** No pause lasts a day. */
  private static final double MAX_MILLIS = 864e5;

  /** A line that tells of a pause, but was not understood. */
  public record Unread(long line, String text) {}

  private final Dialect.Reading reading;
  private final Deque<Long> open = new ArrayDeque<>();
  private final List<Unread> examples = new ArrayList<>();
  private long unread;
  private long abandoned;

  public PauseReader(Dialect dialect, @Nullable Long regionBytes) {
    reading = dialect.begin(regionBytes);
  }

  /** The pause that this line ends, if it ends one. */
  public @Nullable Pause read(LogLine line) {
    if (line.hasId() && line.begins("Pause ")) {
      return readPause(line);
    }
    if (isDamagedPause(line)) {
      passOver(line);
    } else {
      reading.note(line);
    }
    return null;
  }

  /** What is left of a pause's last line when its start is cut off, or mixed with other output. */
  private static boolean isDamagedPause(LogLine line) {
    String text = line.text();
    int arrow = text.indexOf("M->");
    return arrow > 0
        && text.indexOf("M) ", arrow) > 0
        && text.indexOf("ms", arrow) > 0
        && !line.begins("Concurrent ");
  }

  private @Nullable Pause readPause(LogLine line) {
    Cursor message = line.message().expect("Pause ");
    String name = message.words();
    List<String> remarks = new ArrayList<>();
    while (message.take(" (")) {
      remarks.add(message.parenthesised());
    }
    if (message.matched() && !message.isBeforeNumber() && !line.text().contains("M->")) {
      begin(line.gcId());
      return null;
    }
    open.remove(line.gcId());
    String title = line.text().substring(line.messageStart(), message.position());
    long before = message.expect(" ").bytes();
    long after = message.expect("->").bytes();
    long capacity = message.expect("(").bytes();
    double millis = message.expect(") ").decimal();
    Pause pause =
        message.take("ms") && millis < MAX_MILLIS
            ? reading.end(
                new PauseLine(line, title, name, remarks, before, after, capacity, millis))
            : null;
    if (pause == null) {
      passOver(line);
    }
    return pause;
  }

  private void begin(long gcId) {
    if (open.size() == MAX_NESTING) {
      open.removeFirst();
      abandoned++;
    }
    open.addLast(gcId);
  }

  private void passOver(LogLine line) {
    if (unread++ < MAX_EXAMPLES) {
      String text = line.text().strip();
      examples.add(
          new Unread(
              line.number(), text.substring(Math.max(0, text.length() - MAX_EXAMPLE_LENGTH))));
    }
  }

  public long unread() {
    return unread;
  }

  public List<Unread> unreadExamples() {
    return List.copyOf(examples);
  }

  /** The pauses that have a first line and no last. */
  public long unfinished() {
    return abandoned + open.size();
  }

  public Dialect.Reading reading() {
    return reading;
  }
}
