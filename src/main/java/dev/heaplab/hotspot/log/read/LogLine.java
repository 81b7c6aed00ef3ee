package dev.heaplab.hotspot.log.read;

import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A line: whatever a program or a log shipper put first, decorators in brackets, a collection's id,
 * and the message. Only the message need be there.
 *
 * @param number from 1
 * @param offset of its first byte
 * @param gcId {@link #NO_ID} if it belongs to no collection
 */
public record LogLine(
    String text, long number, long offset, int decoratorsEnd, long gcId, int messageStart) {
  public static final long NO_ID = -1;

  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSXX", Locale.ROOT);

  public static LogLine of(String text, long number, long offset) {
    for (int at = text.indexOf("GC("); at >= 0; at = text.indexOf("GC(", at + 1)) {
      Cursor id = new Cursor(text, at).expect("GC(");
      long gcId = id.whole();
      if (id.take(") ")) {
        return new LogLine(text, number, offset, Math.max(0, at - 1), gcId, id.position());
      }
    }
    int end = text.lastIndexOf("] ") + 1;
    int start = end > 0 ? end + 1 : text.startsWith("\uFEFF") ? 1 : 0;
    return new LogLine(text, number, offset, end, NO_ID, start);
  }

  public boolean hasId() {
    return gcId != NO_ID;
  }

  public boolean isDecorated() {
    return decoratorsEnd > 0 && text.charAt(decoratorsEnd - 1) == ']';
  }

  public boolean begins(String words) {
    return text.startsWith(words, messageStart);
  }

  /**
   * Whether the message is just these words. A log shipper's columns may follow a decorated one.
   */
  public boolean says(String words) {
    if (!begins(words)) {
      return false;
    }
    String rest = text.substring(messageStart + words.length());
    return rest.isBlank() || (isDecorated() && !Character.isLetterOrDigit(rest.charAt(0)));
  }

  public Cursor message() {
    return new Cursor(text, messageStart);
  }

  /** The JVM's uptime if a decorator has it, and otherwise the time on whatever clock one has. */
  public @Nullable Double millis() {
    double least = Double.POSITIVE_INFINITY;
    int end = decoratorsEnd;
    String date = null;
    while (end > 0 && text.charAt(end - 1) == ']') {
      int start = text.lastIndexOf('[', end - 1);
      Cursor decorator = new Cursor(text, start + 1);
      double value = decorator.decimal();
      if (decorator.take("s")) {
        least = Math.min(least, value * 1e3);
      } else if (decorator.take("ms")) {
        least = Math.min(least, value);
      } else if (decorator.take("ns")) {
        least = Math.min(least, value / 1e6);
      } else if (decorator.take("-") && text.indexOf('T', start, end) > 0) {
        date = text.substring(start + 1, end - 1);
      }
      end = start;
    }
    if (Double.isFinite(least)) {
      return least;
    }
    return date == null ? null : epochMillis(date.strip());
  }

  private static @Nullable Double epochMillis(String date) {
    try {
      return (double) OffsetDateTime.parse(date, TIME).toInstant().toEpochMilli();
    } catch (DateTimeParseException _) {
      return null;
    }
  }
}
