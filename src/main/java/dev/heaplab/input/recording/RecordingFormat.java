package dev.heaplab.input.recording;

import dev.heaplab.input.InputBytes;
import dev.heaplab.input.InputFormat;
import dev.heaplab.input.MalformedInputException;
import dev.heaplab.recorder.format.Format;
import dev.heaplab.recorder.format.MalformedRecordingException;
import dev.heaplab.recorder.format.RecordingReader;
import java.io.IOException;

/** What the recorder writes. */
public final class RecordingFormat implements InputFormat {
  public static final String NAME = "recording";

  /** Work on a recording's records. */
  public interface Reading<T> {
    T read(RecordingReader recording) throws IOException;
  }

  /** Reads a recording, and reports its faults as any input's are. */
  public static <T> T read(InputBytes bytes, Reading<T> reading) throws IOException {
    try {
      return reading.read(new RecordingReader(bytes));
    } catch (MalformedRecordingException e) {
      throw new MalformedInputException(String.valueOf(e.getMessage()));
    }
  }

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public String noun() {
    return "a recording";
  }

  @Override
  public boolean recognises(byte[] head) {
    return InputBytes.startsWith(head, Format.signature());
  }

  @Override
  public RecordingSurvey describe(InputBytes bytes) throws IOException {
    return read(bytes, in -> new Surveyor(in).survey());
  }

  @Override
  public Class<RecordingSurvey> contentsType() {
    return RecordingSurvey.class;
  }
}
