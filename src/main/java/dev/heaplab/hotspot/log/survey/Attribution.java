package dev.heaplab.hotspot.log.survey;

import dev.heaplab.hotspot.log.read.Dialect;
import dev.heaplab.hotspot.log.read.Dialects;
import dev.heaplab.hotspot.log.read.LogLine;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds out whose log it is while reading it. A rotated log does not say, so it is read in every
 * dialect until a line tells them apart.
 */
final class Attribution {
  private List<LogSurveyor> readings = Dialects.all().stream().map(LogSurveyor::new).toList();
  private Dialect.Evidence evidence = Dialect.Evidence.NONE;
  private boolean unified;
  private @Nullable LogSurveyor likeliest;

  void read(LogLine line) throws UnusableLogException {
    unified |= line.hasId();
    if (!unified) {
      ForeignLogs.refuseOtherFormats(line);
    }
    boolean certain = evidence == Dialect.Evidence.CERTAIN;
    // Once the collector is known, a bare "Using ..." is the program's own.
    if (!line.hasId() && line.begins("Using ") && (line.isDecorated() || !certain)) {
      ForeignLogs.refuseOtherCollectors(line);
      readAnnouncement(line);
    } else if (!certain) {
      ForeignLogs.refuseOtherCollectors(line);
      weigh(line);
    }
    for (LogSurveyor reading : readings) {
      reading.read(line);
    }
  }

  private void readAnnouncement(LogLine line) throws UnusableLogException {
    for (Dialect dialect : Dialects.all()) {
      if (line.says("Using " + dialect.collectorName())) {
        Dialect first = readings.getFirst().dialect();
        settle(dialect);
        if (readings.isEmpty()) {
          throw new UnusableLogException(
              "line %d begins a log of %s after one of %s; upload each JVM's log by itself"
                  .formatted(line.number(), dialect.collectorName(), first.collectorName()));
        }
      }
    }
  }

  private void weigh(LogLine line) {
    if (line.hasId()) {
      for (LogSurveyor reading : readings) {
        Dialect.Evidence found = reading.dialect().evidence(line);
        if (found == Dialect.Evidence.CERTAIN) {
          settle(reading.dialect());
          return;
        }
        if (found.compareTo(evidence) > 0) {
          evidence = found;
          likeliest = reading;
        }
      }
    }
  }

  private void settle(Dialect dialect) {
    readings = readings.stream().filter(reading -> reading.dialect().equals(dialect)).toList();
    evidence = Dialect.Evidence.CERTAIN;
    likeliest = null;
    unified = true;
  }

  LogSurvey survey(long lines) throws UnusableLogException {
    LogSurveyor best =
        likeliest != null
            ? likeliest
            : Collections.max(readings, Comparator.comparingLong(LogSurveyor::pauses));
    best.order().requireOneJvm();
    if (evidence == Dialect.Evidence.NONE && best.pauses() == 0) {
      throw new UnusableLogException(
          ("it looks like a GC log, but none of its %d lines names the collector or ends a pause;"
                  + " write it with -Xlog:gc*:file=gc.log")
              .formatted(lines));
    }
    List<String> doubts =
        evidence == Dialect.Evidence.CERTAIN
            ? List.of()
            : List.of(
                "no line names the collector; read as %s, although other collectors write the same lines at this level of detail"
                    .formatted(best.dialect().collectorName()));
    return best.survey(lines, doubts);
  }
}
