package dev.heaplab.recorder.format;

/** Why a recording ends, in the order of the codes in the file. */
public enum Ending {
  /** The JVM shut down in order. */
  EXIT,
  /** The time or the bytes asked for had been recorded. */
  LIMIT,
  /** The JVM halted or crashed, so the last deaths were not seen. */
  HALT
}
