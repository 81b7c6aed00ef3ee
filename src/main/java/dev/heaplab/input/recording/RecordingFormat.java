package dev.heaplab.input.recording;

import dev.heaplab.input.InputBytes;
import dev.heaplab.input.InputFormat;
import dev.heaplab.input.MalformedInputException;
import dev.heaplab.recorder.format.Format;
import dev.heaplab.recorder.format.MalformedRecordingException;
import dev.heaplab.recorder.format.RecordingReader;
import java.io.IOException;
import java.util.Arrays;

/** What the recorder writes. */
public final class RecordingFormat implements InputFormat {
  public static final String NAME = "recording";

  /** Without the line end, so that a file damaged as text is told so, and not taken for a trace. */
  private static final byte[] SIGNATURE =
      Arrays.copyOf(Format.magic(), Format.magic().length - "\r\n\0".length());

  /** Work on a recording's records. */
  public interface Reading {
    void read(RecordingReader recording) throws IOException;
  }

  /** Reads a recording, and reports its faults as any input's are. */
  public static void read(InputBytes bytes, Reading reading) throws IOException {
    try {
      reading.read(new RecordingReader(bytes));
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
    return InputBytes.startsWith(head, SIGNATURE);
  }

  @Override
  public RecordingSurvey describe(InputBytes bytes) throws IOException {
    Surveyor surveyor = new Surveyor();
    read(bytes, surveyor::read);
    return surveyor.survey();
  }

  @Override
  public Class<RecordingSurvey> contentsType() {
    return RecordingSurvey.class;
  }
}
