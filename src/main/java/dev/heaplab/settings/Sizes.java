package dev.heaplab.settings;

import java.math.BigInteger;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Byte counts as a JVM's flags spell them. */
public final class Sizes {
  private static final String UNITS = "kmgt";
  private static final int UNIT_SHIFT = 10;
  private static final Pattern SIZE = Pattern.compile("(\\d{1,19})([kmgt]?)");

  private Sizes() {}

  /** Reads a count with an optional binary unit, such as {@code 64m} or {@code 1G}. */
  public static Optional<Long> read(String text) {
    Matcher size = SIZE.matcher(text.strip().toLowerCase(Locale.ROOT));
    if (!size.matches()) {
      return Optional.empty();
    }
    int shift = size.group(2).isEmpty() ? 0 : UNIT_SHIFT * (1 + UNITS.indexOf(size.group(2)));
    BigInteger bytes = new BigInteger(size.group(1)).shiftLeft(shift);
    return bytes.bitLength() < Long.SIZE ? Optional.of(bytes.longValue()) : Optional.empty();
  }

  /** As {@link #read}, but refuses anything else. */
  public static long parse(String field, String text) {
    return read(text)
        .orElseThrow(
            () ->
                InvalidSettingException.mustBe(
                    field, text, "a byte count or a size such as 512k, 64m or 1g"));
  }

  /** In the largest unit that loses nothing. */
  public static String spell(long bytes) {
    int unit =
        bytes == 0 ? 0 : Math.min(Long.numberOfTrailingZeros(bytes) / UNIT_SHIFT, UNITS.length());
    return (bytes >> (unit * UNIT_SHIFT)) + (unit == 0 ? "" : UNITS.substring(unit - 1, unit));
  }
}
