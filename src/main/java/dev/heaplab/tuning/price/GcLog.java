package dev.heaplab.tuning.price;

import static java.util.Objects.requireNonNullElse;

import dev.heaplab.hotspot.log.price.PauseType;
import dev.heaplab.hotspot.log.read.Dialect;
import dev.heaplab.hotspot.log.read.Dialects;
import dev.heaplab.hotspot.log.read.LogLine;
import dev.heaplab.hotspot.log.read.LogText;
import dev.heaplab.hotspot.log.read.Pause;
import dev.heaplab.hotspot.log.read.PauseReader;
import dev.heaplab.hotspot.log.survey.LogSurvey;
import dev.heaplab.input.InputDescription;
import dev.heaplab.input.InputFile;
import dev.heaplab.input.gclog.LogContents;
import dev.heaplab.plan.Plan;
import dev.heaplab.settings.InvalidSettingException;
import dev.heaplab.settings.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An upload that is a GC log. */
public record GcLog(String name, LogSurvey survey) {
  /** Where a pause's last line is. */
  public record Place(long offset, long line) {}

  /** A pause, and the place from which to read on. */
  public record Entry(Pause pause, Place place) {}

  /** Refuses an upload of another kind, as the value of {@code field}. */
  public static GcLog of(String field, String name, InputDescription upload) {
    if (!(upload.contents() instanceof LogContents(LogSurvey survey))) {
      throw refusal(field, name, "is " + upload.format().noun() + " and not a GC log");
    }
    return new GcLog(name, survey);
  }

  /** {@code why} goes on from "which". */
  public static InvalidSettingException refusal(String field, String name, String why) {
    return new InvalidSettingException(field, "is " + Spelling.show(name) + ", which " + why);
  }

  public Dialect dialect() {
    return Dialects.named(survey.collector());
  }

  /**
   * Refuses the log, as the value of {@code field}, unless it is of the collector that a plan
   * models.
   */
  public void requireOf(Plan plan, String field) {
    requireReal(field);
    if (!plan.dialect().equals(Optional.of(dialect()))) {
      throw refusal(
          field,
          name,
          "is a log of %s, but the heap has %s; one collector's pauses say little of another's"
              .formatted(dialect().collectorName(), plan.title()));
    }
  }

  /** Refuses a simulated run's log, which has its host's times and agrees with itself. */
  public void requireReal(String field) {
    if (survey.simulated()) {
      throw refusal(
          field,
          name,
          "was written by HeapLab for a simulated run, and is no evidence of what a JVM does; give"
              + " a log that the JVM wrote with -Xlog:gc*:file=gc.log");
    }
  }

  /** Refuses a log that is no evidence of what its young pauses cost. */
  public void requireDetail(String field) {
    requireReal(field);
    if (survey.digest().collections().getOrDefault(PauseType.YOUNG, 0L) > 0
        && survey.promotedBytes() == null) {
      throw refusal(
          field,
          name,
          "does not show what each pause copied; write it with -Xlog:gc* or -Xlog:gc,gc+heap");
    }
  }

  /** Up to {@code count} pauses of one kind or of all, from the start or after an earlier one. */
  public List<Entry> pauses(
      InputFile file, @Nullable String kind, @Nullable Place after, int count) {
    String wanted =
        kind == null
            ? null
            : Spelling.choose("kind", kind, dialect().kinds(), PauseType::name).name();
    List<Entry> found = new ArrayList<>();
    if (wanted != null && survey.kinds().stream().noneMatch(each -> each.kind().equals(wanted))) {
      return found;
    }
    Place from = requireNonNullElse(after, new Place(0, 1));
    file.read(
        bytes -> {
          bytes.skipNBytes(Math.min(from.offset, file.description().uncompressedBytes()));
          LogText text = new LogText(bytes, from.offset, from.line);
          PauseReader reader = new PauseReader(dialect(), survey.regionBytes());
          for (LogLine line = text.next();
              line != null && found.size() < count;
              line = text.next()) {
            // The pause at the cursor is read again, since the next may refer back to it.
            Pause pause = reader.read(line);
            if (pause != null
                && (after == null || line.number() > after.line)
                && (wanted == null || wanted.equals(pause.kind()))) {
              found.add(new Entry(pause, new Place(line.offset(), line.number())));
            }
          }
        });
    return found;
  }
}
