package dev.heaplab.input.gclog;

import dev.heaplab.hotspot.log.read.Dialect;
import dev.heaplab.hotspot.log.read.Dialects;
import dev.heaplab.hotspot.log.read.LogLine;
import dev.heaplab.input.MalformedInputException;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/**
 * Finds out whose log it is while reading it. A rotated log does not say, so it is read in every
 * dialect until a line tells them apart.
 */
final class Attribution {
  private List<LogSurveyor> readings = Dialects.all().stream().map(LogSurveyor::new).toList();
  private Dialect.Evidence evidence = Dialect.Evidence.NONE;
  private boolean unified;

  void read(LogLine line) throws MalformedInputException {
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

  private void readAnnouncement(LogLine line) throws MalformedInputException {
    for (Dialect dialect : Dialects.all()) {
      if (line.says("Using " + dialect.collectorName())) {
        Dialect first = readings.getFirst().dialect();
        settle(dialect, Dialect.Evidence.CERTAIN);
        if (readings.isEmpty()) {
          throw new MalformedInputException(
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
        if (found.compareTo(evidence) > 0) {
          settle(reading.dialect(), found);
          return;
        }
      }
    }
  }

  private void settle(Dialect dialect, Dialect.Evidence found) {
    readings = readings.stream().filter(reading -> reading.dialect().equals(dialect)).toList();
    evidence = found;
    unified = true;
  }

  LogSurvey survey(long lines) throws MalformedInputException {
    LogSurveyor best = Collections.max(readings, Comparator.comparingLong(LogSurveyor::pauses));
    if (evidence == Dialect.Evidence.NONE && best.pauses() == 0) {
      throw new MalformedInputException(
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
