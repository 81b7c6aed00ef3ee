package dev.heaplab.workload;

import dev.heaplab.runtime.RunConfig;
import dev.heaplab.settings.InvalidSettingException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Defaults and limits for the fields of a request's {@code workload}. */
public final class Fields {

  /** More steps or bytes than any time limit allows, and far from overflowing a count. */
  public static final long MAX_AMOUNT = 1L << 50;

  private Fields() {}

  public static int within(String name, @Nullable Integer value, int absent, int min, int max) {
    return (int) within(name, value == null ? null : Long.valueOf(value), (long) absent, min, max);
  }

  public static long within(String name, @Nullable Long value, long absent, long min, long max) {
    long result = Objects.requireNonNullElse(value, absent);
    InvalidSettingException.requireRange("workload." + name, result, min, max);
    return result;
  }

  public static double upTo(String name, @Nullable Double value, double absent, int max) {
    double result = Objects.requireNonNullElse(value, absent);
    if (!(result >= 0 && result <= max)) {
      throw new InvalidSettingException(
          "workload." + name, "is " + result + ", but must be from 0 to " + max);
    }
    return result;
  }

  public static <T> T required(String name, @Nullable T value) {
    if (value == null) {
      throw new InvalidSettingException("workload." + name, "is required");
    }
    return value;
  }

  public static void requireLoneMutator(String type, RunConfig run) {
    if (run.mutators() != 1) {
      throw new InvalidSettingException(
          "mutators", "is " + run.mutators() + ", but must be 1 for a " + type + " workload");
    }
  }
}
