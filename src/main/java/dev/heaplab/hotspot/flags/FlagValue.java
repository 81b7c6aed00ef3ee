package dev.heaplab.hotspot.flags;

import java.math.BigInteger;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A flag's value.
 *
 * @param written a Boolean for a switch, and otherwise text
 * @param source the option that it comes from, or null if a field of the request gave it
 */
record FlagValue(Object written, @Nullable Option source) {
  private static final Pattern WHOLE =
      Pattern.compile("(-?)(?:0x(\\p{XDigit}{1,16})|(\\d{1,20}))([kmgt]?)");
  private static final Pattern REAL =
      Pattern.compile("-?(\\d{1,30}\\.?\\d{0,30}|\\.\\d{1,30})([eE][-+]?\\d{1,3})?");
  private static final Pattern PLACEHOLDER = Pattern.compile("[$%{@].*", Pattern.DOTALL);
  private static final BigInteger MOST = BigInteger.valueOf(Long.MAX_VALUE);

  /** A number, with or without a unit. HotSpot's unsigned maximum becomes a long's. */
  Optional<Long> whole() {
    Matcher number = WHOLE.matcher(written.toString().toLowerCase(Locale.ROOT));
    if (!number.matches()) {
      return Optional.empty();
    }
    BigInteger value =
        number.group(2) == null
            ? new BigInteger(number.group(3))
            : new BigInteger(number.group(2), 16);
    int shift = number.group(4).isEmpty() ? 0 : 10 * (1 + "kmgt".indexOf(number.group(4)));
    long magnitude = value.shiftLeft(shift).min(MOST).longValue();
    return Optional.of(number.group(1).isEmpty() ? magnitude : -magnitude);
  }

  Optional<Double> real() {
    return Optional.of(written.toString()).filter(REAL.asMatchPredicate()).map(Double::valueOf);
  }

  /** A variable that the text does not set. It does no harm until the value is needed. */
  boolean isPlaceholder() {
    return PLACEHOLDER.matcher(written.toString()).matches();
  }

  /** However each is spelt. */
  boolean means(FlagValue other) {
    return written.equals(other.written) || (whole().isPresent() && whole().equals(other.whole()));
  }

  String shown() {
    return source == null ? written.toString() : source.shown();
  }
}
