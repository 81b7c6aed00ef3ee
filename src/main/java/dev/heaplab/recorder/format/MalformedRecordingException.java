package dev.heaplab.recorder.format;

import java.io.IOException;

/** The bytes are not a whole recording. The message names the offset. */
public final class MalformedRecordingException extends IOException {
  private static final long serialVersionUID = 1;

  MalformedRecordingException(long offset, String problem) {
    super("offset " + offset + ": " + problem);
  }
}
