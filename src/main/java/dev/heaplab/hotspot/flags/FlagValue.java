package dev.heaplab.hotspot.flags;

import dev.heaplab.settings.InvalidSettingException;
import dev.heaplab.settings.Sizes;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A flag's value, which is checked only when something needs it.
 *
 * @param written a Boolean for a switch, and otherwise text
 * @param field what an error calls the flag
 * @param sources the options that it comes from
 */
record FlagValue(Object written, String field, List<Option> sources) {
  private static final Pattern HEXADECIMAL = Pattern.compile("(?i)0x(\\p{XDigit}{1,16})([kmgt]?)");

  /** A Boolean or a Long, unless a JVM would refuse it. */
  Optional<Object> parsed() {
    if (!(written instanceof String text)) {
      return Optional.of(written);
    }
    Matcher hex = HEXADECIMAL.matcher(text);
    return Sizes.read(hex.matches() ? new BigInteger(hex.group(1), 16) + hex.group(2) : text)
        .map(Object.class::cast);
  }

  Object require() {
    return parsed()
        .orElseThrow(
            () ->
                InvalidSettingException.mustBe(
                    "jvmFlags " + field,
                    written,
                    "a whole number or a size such as 512k, 64m or 1g"));
  }
}
