package dev.heaplab.tuning.price;

import static dev.heaplab.runtime.Heaps.MIB;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.heaplab.hotspot.log.price.Effort;
import dev.heaplab.hotspot.log.price.Estimate;
import dev.heaplab.hotspot.log.price.PauseType;
import dev.heaplab.hotspot.log.read.Dialect;
import dev.heaplab.hotspot.log.read.Dialects;
import dev.heaplab.hotspot.log.survey.LogSurvey.Observations;
import dev.heaplab.input.Uploads;
import dev.heaplab.plan.HeapConfig;
import dev.heaplab.plan.HeapSpec;
import dev.heaplab.plan.serial.SerialDialect;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Fits prices to logs of a machine whose true price is known. */
class CalibrationTest {
  private static final PauseType YOUNG = new SerialDialect().kinds().getFirst();
  private static final double NOISE = 0.1;

  private final Random random = new Random(1);
  @TempDir private Path folder;

  /** Its fixed cost is four times the usual share. */
  private double pauseMillis(long copiedKiB) {
    return (2 + 2.0 * copiedKiB / 1024) * Math.exp(NOISE * random.nextGaussian());
  }

  private String text(int pauses, long copiedKiB, double slowness) {
    StringBuilder text = new StringBuilder("Using Serial\n");
    for (int i = 0; i < pauses; i++) {
      text.append(
          String.format(
              Locale.ROOT,
              """
              GC(%1$d) DefNew: 65536K(98304K)->%2$dK(98304K) \
              Eden: 65536K(65536K)->0K(65536K) From: 0K(32768K)->%2$dK(32768K)
              GC(%1$d) Tenured: 0K(131072K)->0K(131072K)
              GC(%1$d) Pause Young (Allocation Failure) 64M->%3$dM(224M) %4$.3fms
              """,
              i,
              copiedKiB,
              copiedKiB >> 10,
              slowness * pauseMillis(copiedKiB)));
    }
    return text.toString();
  }

  private GcLog log(String text) throws IOException {
    return GcLog.of("log", "gc.log", Uploads.of(folder, text.getBytes(UTF_8)).description());
  }

  private GcLog log(long copiedKiB) throws IOException {
    return log(text(40, copiedKiB, 1));
  }

  private static Calibration calibration(GcLog... logs) {
    return Calibration.of("log", heap("generational"), List.of(logs));
  }

  private static HeapConfig heap(String collector) {
    return HeapSpec.read(Map.of("collector", collector)).resolve();
  }

  private static Bill bill(int pauses, long copiedKiB, GcLog... logs) {
    List<Observations> observed =
        Stream.of(logs).flatMap(log -> log.survey().digest().observations().stream()).toList();
    Effort effort = Effort.of(YOUNG, 64 * MIB, copiedKiB << 10, 0L);
    Price price = new FittedPrice(YOUNG, observed);
    Bill bill = new Bill(price, effort);
    for (int i = 0; i < pauses; i++) {
      bill.add(effort, price.millis(effort));
    }
    return bill;
  }

  @Test
  void aLogsOwnSettingGivesItsTotalBack() throws IOException {
    GcLog log = log(4096);
    assertThat(bill(40, 4096, log).total().millis())
        .isCloseTo(log.survey().pauseMillis(), withinPercentage(0.1));
  }

  @Test
  void aSecondLogSeparatesTheFixedCostAndNarrowsTheRange() throws IOException {
    GcLog large = log(16_384);
    Estimate alone = bill(100, 512, large).total();
    Estimate together = bill(100, 512, large, log(128)).total();
    assertThat(together.millis()).isCloseTo(300, withinPercentage(15));
    assertThat(Math.abs(alone.millis() - 300)).isGreaterThan(Math.abs(together.millis() - 300));
    assertThat(together.high() / together.low()).isLessThan(alone.high() / alone.low() / 1.5);
  }

  @Test
  void theRangeWidensAwayFromTheLogsSetting() throws IOException {
    GcLog log = log(8192);
    Estimate near = bill(40, 8192, log).total();
    Estimate far = bill(40, 64, log).total();
    assertThat(far.high() / far.low()).isGreaterThan(2 * near.high() / near.low());
    assertThat(40 * 18.0).isBetween(near.low(), near.high());
  }

  @Test
  void theLongestOfManyPausesIsLongerThanTheirPrice() throws IOException {
    GcLog log = log(4096);
    Estimate longest = bill(1000, 4096, log).longest();
    assertThat(longest.millis()).isGreaterThan(1.25 * bill(1, 4096, log).longest().millis());
    assertThat(DoubleStream.generate(() -> pauseMillis(4096)).limit(1000).max().orElseThrow())
        .isBetween(longest.low(), longest.high());
  }

  @Test
  void logsOfDifferentMachinesAreNoticed() throws IOException {
    String warning = "no one price fits all the logs";
    assertThat(calibration(log(4096), log(4096)).newForecast().orElseThrow().warnings())
        .noneMatch(text -> text.contains(warning));
    assertThat(
            calibration(log(4096), log(text(40, 4096, 3))).newForecast().orElseThrow().warnings())
        .anyMatch(text -> text.contains(warning));
  }

  @Test
  void aLogThatCannotGiveAPriceIsRefusedWithTheReason() throws IOException {
    GcLog brief = log(text(4, 4096, 1));
    assertThatThrownBy(() -> calibration(brief)).hasMessageContainingAll("too few", "has 4");
    GcLog plain = log(text(40, 4096, 1).replaceAll(".*(DefNew|Tenured).*\n", ""));
    assertThatThrownBy(() -> calibration(plain)).hasMessageContaining("-Xlog:gc,gc+heap");
    List<GcLog> serial = List.of(log(4096));
    assertThatThrownBy(() -> Calibration.of("log", heap("g1"), serial))
        .hasMessageContaining("is a log of Serial");
  }

  private static Calibration withCards(int cardSize, GcLog log) {
    return Calibration.from(log.dialect(), List.of(log), cardSize);
  }

  @Test
  void aPauseThatTheLogLacksIsPricedForItsMachine() throws IOException {
    Effort full = Effort.of(new SerialDialect().kinds().getLast(), 64 * MIB, 32L * MIB);
    Calibration slow = calibration(log(text(40, 4096, 3)));
    Calibration fast = calibration(log(4096));
    assertThat(slow.millis(full) / fast.millis(full)).isCloseTo(3, withinPercentage(10));
    assertThat(slow.markingMillisPerByte() / fast.markingMillisPerByte())
        .isCloseTo(3, withinPercentage(10));
  }

  @Test
  void anotherCollectorsLogScalesTheUsualPrices() throws IOException {
    Dialect g1 = Dialects.named("g1");
    Effort young = Effort.of(g1.kinds().getFirst(), 64 * MIB, 4L * MIB, 0L);
    Calibration slow = Calibration.from(g1, List.of(log(text(40, 4096, 3))), 512);
    assertThat(slow.isFitted()).isFalse();
    assertThat(slow.millis(young) / Calibration.from(g1, List.of(log(4096)), 512).millis(young))
        .isCloseTo(3, withinPercentage(10));
  }

  @Test
  void smallerCardsShortenOnlyThePausesThatScanMany() throws IOException {
    GcLog log = log(4096);
    Effort quiet = Effort.of(YOUNG, 64 * MIB, 4L * MIB, 0L);
    double logged = withCards(512, log).millis(quiet);
    assertThat(withCards(512, log).millis(quiet.scanning(25_000)))
        .isCloseTo(logged, withinPercentage(1e-6));
    assertThat(withCards(128, log).millis(quiet.scanning(33_000))).isLessThan(0.9 * logged);
    assertThat(withCards(1024, log).millis(quiet.scanning(20_000))).isGreaterThan(1.1 * logged);
    assertThat(withCards(128, log).millis(quiet.scanning(130)))
        .isCloseTo(logged, withinPercentage(1));
  }
}
