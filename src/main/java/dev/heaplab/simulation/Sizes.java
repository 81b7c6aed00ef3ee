package dev.heaplab.simulation;

import dev.heaplab.memory.InvalidSettingException;
import java.math.BigInteger;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Byte counts as a JVM's flags spell them. */
public final class Sizes {
  private static final String UNITS = "kmgt";
  private static final int UNIT_SHIFT = 10;
  private static final Pattern SIZE = Pattern.compile("(\\d{1,19})([kmgt]?)");

  private Sizes() {}

  /** Reads a count with an optional binary unit, such as {@code 64m} or {@code 1G}. */
  public static long parse(String field, String text) {
    Matcher size = SIZE.matcher(text.strip().toLowerCase(Locale.ROOT));
    if (size.matches()) {
      int shift = size.group(2).isEmpty() ? 0 : UNIT_SHIFT * (1 + UNITS.indexOf(size.group(2)));
      BigInteger bytes = new BigInteger(size.group(1)).shiftLeft(shift);
      if (bytes.bitLength() < Long.SIZE) {
        return bytes.longValue();
      }
    }
    throw new InvalidSettingException(
        field, "is \"" + text + "\", but must be a byte count or a size such as 512k, 64m or 1g");
  }
}
