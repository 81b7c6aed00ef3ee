package dev.heaplab.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heaplab.hotspot.log.price.Effort;
import dev.heaplab.hotspot.log.price.PauseType;
import dev.heaplab.hotspot.log.read.Dialect;
import dev.heaplab.hotspot.log.read.Dialects;
import dev.heaplab.hotspot.log.survey.LogSurvey;
import dev.heaplab.input.Uploads;
import dev.heaplab.recorder.RecorderJar;
import dev.heaplab.tuning.price.Calibration;
import dev.heaplab.tuning.price.GcLog;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Prices a real run's full pauses, by the bytes that they really left, from another run's log: one
 * with no full pause, and one with some. No replay is involved, so the error is the price's alone.
 */
class FullPauseBench {
  /** G1 would otherwise mark in time, and never need a full pause. */
  private static final String NO_MARKING =
      " -XX:-G1UseAdaptiveIHOP -XX:InitiatingHeapOccupancyPercent=100";

  @TempDir private Path folder;

  @Test
  void errors() throws Exception {
    for (Dialect dialect : Dialects.all()) {
      List<Double> scaled = new ArrayList<>();
      List<Double> fitted = new ArrayList<>();
      for (String load : List.of("documents", "index", "buffers")) {
        GcLog tight = log(dialect, load, "-Xms32m -Xmx32m -Xmn8m");
        scaled.add(error(tight, log(dialect, load, "-Xms1g -Xmx1g -Xmn16m")));
        fitted.add(error(tight, log(dialect, load, "-Xms44m -Xmx44m -Xmn6m")));
      }
      Figures.row("%s | %s | %s", dialect.collectorName(), percents(scaled), percents(fitted));
    }
  }

  private static double error(GcLog real, GcLog other) {
    PauseType full =
        real.dialect().kinds().stream()
            .filter(type -> type.name().equals(PauseType.FULL))
            .findAny()
            .orElseThrow();
    LogSurvey.Observation mean =
        real.survey().digest().observations().stream()
            .filter(each -> each.kind().equals(full.name()))
            .findAny()
            .orElseThrow()
            .mean();
    Effort effort = Effort.of(full, mean.spanBytes(), mean.bytes().getFirst());
    return Calibration.from(real.dialect(), List.of(other), 512).millis(effort) / mean.millis() - 1;
  }

  private static String percents(List<Double> errors) {
    return errors.stream()
        .map(error -> "%+.0f%%".formatted(100 * error))
        .collect(Collectors.joining(", "));
  }

  private GcLog log(Dialect dialect, String load, String sizes) throws Exception {
    String flags = "-XX:+%s %s%s -Xlog:gc*".formatted(dialect.jvmFlag(), sizes, NO_MARKING);
    List<String> command = new ArrayList<>(List.of(RecorderJar.JAVA, "-cp", RecorderJar.CLASSES));
    command.addAll(List.of(flags.split(" ")));
    command.addAll(List.of(Loads.class.getName(), load));
    Process jvm = new ProcessBuilder(command).start();
    byte[] log = jvm.getInputStream().readAllBytes();
    assertThat(jvm.waitFor()).as("%s", command).isZero();
    return GcLog.of("log", load, Uploads.of(folder, log).description());
  }
}
