package dev.heaplab.hotspot.flags;

import static java.util.Objects.requireNonNull;

/** The value that a pasted option gives one flag. */
record Assignment(String flag, FlagValue value) {
  Option option() {
    return requireNonNull(value.source());
  }
}
