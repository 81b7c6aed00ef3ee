package dev.heaplab.input;

import dev.heaplab.hotspot.ObservedJvm;
import dev.heaplab.settings.Named;
import java.io.IOException;
import java.util.List;

/** A kind of upload, named as its {@code kind} is. Register it in {@code META-INF/services}. */
public interface InputFormat extends Named {
  /** How much of a file's start {@link #recognises} is shown. */
  int HEAD_BYTES = 1 << 16;

  /** What a format found in a file: a record, whose fields the API shows and the database keeps. */
  interface Contents {
    /** The name of a field that is kept for HeapLab's own use, and not shown. */
    String DIGEST = "digest";

    List<String> warnings();

    /** What the file shows of the JVM that it came from. */
    default ObservedJvm jvm() {
      return ObservedJvm.UNKNOWN;
    }

    /** Whether an earlier release stored it without something that reading the file again gives. */
    default boolean isOutdated() {
      return false;
    }
  }

  /** As a sentence names one: "a heap dump". */
  String noun();

  /**
   * Whether a file that begins like this is meant to be one. The first format to say so gets it.
   */
  boolean recognises(byte[] head);

  /**
   * Reads a whole file.
   *
   * @throws MalformedInputException with the line or offset at fault
   */
  Contents describe(InputBytes bytes) throws IOException;

  Class<? extends Contents> contentsType();
}
