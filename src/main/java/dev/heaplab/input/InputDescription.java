package dev.heaplab.input;

import dev.heaplab.hotspot.ObservedJvm;

/** What an upload holds. */
public record InputDescription(
    InputFormat format, boolean gzip, long uncompressedBytes, InputFormat.Contents contents) {

  /** The contents of an upload whose format is known. */
  public <T extends InputFormat.Contents> T contents(Class<T> type) {
    return type.cast(contents);
  }

  public ObservedJvm jvm() {
    return contents.jvm();
  }
}
