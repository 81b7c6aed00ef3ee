package dev.heaplab.workload;

import dev.heaplab.memory.InvalidSettingException;
import dev.heaplab.simulation.RunConfig;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Defaults and limits for the fields of a request's {@code workload}. */
final class Fields {
  /** No object is larger than the largest heap. */
  static final long MAX_BYTES = 1L << 35;

  /** More steps or bytes than any time limit allows, and far from overflowing a count. */
  static final long MAX_AMOUNT = 1L << 50;

  private Fields() {}

  static int within(String name, @Nullable Integer value, int absent, int min, int max) {
    return (int) within(name, value == null ? null : Long.valueOf(value), (long) absent, min, max);
  }

  static long within(String name, @Nullable Long value, long absent, long min, long max) {
    long result = Objects.requireNonNullElse(value, absent);
    InvalidSettingException.requireRange("workload." + name, result, min, max);
    return result;
  }

  static double upTo(String name, @Nullable Double value, double absent, int max) {
    double result = Objects.requireNonNullElse(value, absent);
    if (!(result >= 0 && result <= max)) {
      throw new InvalidSettingException(
          "workload." + name, "is " + result + ", but must be from 0 to " + max);
    }
    return result;
  }

  static <T> T required(String name, @Nullable T value) {
    if (value == null) {
      throw new InvalidSettingException("workload." + name, "is required");
    }
    return value;
  }

  static void requireLoneMutator(String type, RunConfig run) {
    if (run.mutators() != 1) {
      throw new InvalidSettingException(
          "mutators", "is " + run.mutators() + ", but must be 1 for a " + type + " workload");
    }
  }
}
