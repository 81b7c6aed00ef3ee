package dev.heaplab.input.gclog;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.heaplab.hotspot.ObservedJvm;
import dev.heaplab.hotspot.log.survey.LogSurvey;
import dev.heaplab.input.InputFormat;
import java.util.List;

/** A log's survey as an upload's contents. It is shown and stored as the survey alone. */
public record LogContents(@JsonValue LogSurvey survey) implements InputFormat.Contents {
  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public LogContents {}

  @Override
  public List<String> warnings() {
    return survey.warnings();
  }

  @Override
  public ObservedJvm jvm() {
    return survey.jvm();
  }

  @Override
  public boolean isOutdated() {
    return survey.digest().version() < LogSurvey.Digest.VERSION;
  }
}
