package dev.heaplab.tuning.price;

import static java.util.Objects.requireNonNull;

import dev.heaplab.hotspot.log.read.Dialect;
import dev.heaplab.hotspot.log.read.Flag;
import dev.heaplab.hotspot.log.survey.LogSurvey;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What scanning dirty cards costs, apart from copying. It goes by the bytes under the cards.
 *
 * <p>A price that is fitted to a log includes the scanning that its JVM did, which must come out
 * before the run's own goes in. Some logs time it. For the others it is estimated from the run's
 * own cards, so that a run with the log's card size keeps the log's price.
 *
 * @param loggedShare of the young pauses' time, if the logs time the scanning
 */
record CardPrice(
    double millisPerByte, @Nullable Double loggedShare, double loggedCardSize, int cardSize) {
  /** From Serial's pauses under three card sizes, on programs that dirty many cards. */
  private static final double USUAL_MILLIS_PER_BYTE = 0.45 / (1 << 20);

  /** Larger cards are fewer, so the bytes under them grow only as this power of their size. */
  private static final double SIZE_EXPONENT = 0.7;

  /** Each dirty card also leads to an object that is copied, so scanning is never the whole. */
  private static final double MOST_SHARE = 0.6;

  /** A pause's price in two parts. */
  record Split(double restMillis, double scanMillis) {
    double millis() {
      return restMillis + scanMillis;
    }
  }

  static CardPrice of(List<LogSurvey> logs, double slowness, int cardSize) {
    Moments sizes = new Moments();
    double scanMillis = 0;
    double scannedBytes = 0;
    double pauseMillis = 0;
    for (LogSurvey log : logs) {
      long size =
          log.digest()
              .settings()
              .getOrDefault(Flag.CARD_SIZE.field(), requireNonNull(Flag.CARD_SIZE.usual()));
      sizes.add((double) size, 1);
      Dialect.Phases phases = log.digest().phases();
      if (phases != null && phases.scannedCards() > 0) {
        scanMillis += phases.cardScanMillis();
        scannedBytes += (double) phases.scannedCards() * (double) size;
        pauseMillis += phases.scanningPauseMillis();
      }
    }
    double logged = logs.isEmpty() ? (double) requireNonNull(Flag.CARD_SIZE.usual()) : sizes.mean();
    return scanMillis > 0 && scanMillis < pauseMillis
        ? new CardPrice(scanMillis / scannedBytes, scanMillis / pauseMillis, logged, cardSize)
        : new CardPrice(slowness * USUAL_MILLIS_PER_BYTE, null, logged, cardSize);
  }

  /** {@code fittedMillis} is the pause's price with the logs' own scanning in it. */
  Split split(double fittedMillis, long scannedCards) {
    double scanMillis = millisPerByte * (double) scannedCards * cardSize;
    if (scannedCards == 0) {
      return new Split(fittedMillis, 0);
    }
    if (loggedShare != null) {
      return new Split((1 - loggedShare) * fittedMillis, scanMillis);
    }
    double growth = StrictMath.pow(cardSize / loggedCardSize, SIZE_EXPONENT);
    double included = Math.min(scanMillis / growth, MOST_SHARE * fittedMillis);
    return new Split(fittedMillis - included, included * growth);
  }
}
