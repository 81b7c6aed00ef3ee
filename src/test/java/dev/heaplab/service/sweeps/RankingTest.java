package dev.heaplab.service.sweeps;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heaplab.service.Api;
import dev.heaplab.tuning.ranking.Samples;
import dev.heaplab.tuning.ranking.Score;
import dev.heaplab.tuning.ranking.Standings;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RankingTest {
  private static final Grid THREE = new Grid(Api.json("{'heap.cardSize': [128, 256, 512]}"));

  private static Map<Integer, Score> samples(double[]... byPoint) {
    return IntStream.range(0, byPoint.length)
        .filter(point -> byPoint[point].length > 0)
        .boxed()
        .collect(
            Collectors.toMap(
                point -> point,
                point ->
                    new Score(
                        new Samples(Arrays.stream(byPoint[point]).boxed().toList()),
                        null,
                        List.of(),
                        List.of(),
                        0,
                        null)));
  }

  private static double[] of(double... values) {
    return values;
  }

  @Test
  void pointsAreRankedByTheirMedianNotTheirOutliers() {
    Ranking.Group group =
        new Ranking(
                THREE,
                samples(of(5, 6, 7), of(1, 2, 900), of()),
                false,
                false,
                _ -> new Ranking.Offer(null, null))
            .groups()
            .getFirst();

    assertThat(group.points()).map(Standings.Entry::point).containsExactly(1, 0);
    assertThat(group.points().getFirst().median()).isEqualTo(2L);
    assertThat(group.points().getFirst().spread()).isEqualTo(899L);
    assertThat(group.distinguishable()).isFalse();
    assertThat(group.summary()).contains("heap.cardSize=256", "cannot be told from", "noise");
  }

  @Test
  void timesAreToldApartOnlyWithEnoughRepeats() {
    Ranking.Group three =
        new Ranking(
                THREE,
                samples(of(1, 2, 3), of(4, 5, 6)),
                true,
                false,
                _ -> new Ranking.Offer(null, null))
            .groups()
            .getFirst();
    Ranking.Group two =
        new Ranking(
                THREE,
                samples(of(1, 2), of(400, 500)),
                true,
                false,
                _ -> new Ranking.Offer(null, null))
            .groups()
            .getFirst();

    assertThat(three.best()).isEqualTo(Api.json("{'heap.cardSize': 256}"));
    assertThat(three.distinguishable()).isTrue();
    assertThat(two.distinguishable()).isFalse();
    assertThat(two.summary()).contains("3 repeats");
  }

  @Test
  void equalCountsShareARankAndUnequalOnesNeedNoRepeats() {
    Ranking.Group tied =
        new Ranking(
                THREE,
                samples(of(7), of(7), of(9)),
                false,
                true,
                _ -> new Ranking.Offer(null, null))
            .groups()
            .getFirst();

    assertThat(tied.points()).map(Standings.Entry::rank).containsExactly(1, 1, 3);
    assertThat(tied.distinguishable()).isFalse();
    assertThat(
            new Ranking(
                    THREE, samples(of(7), of(8)), false, true, _ -> new Ranking.Offer(null, null))
                .groups()
                .getFirst()
                .distinguishable())
        .isTrue();
  }

  @Test
  void eachWorkloadIsRankedApartAndAChangeOfWinnerIsReported() {
    Grid grid =
        new Grid(Api.json("{'heap.cardSize': [128, 512], 'run.workload.slots': [1, 2, 3]}"));

    Ranking ranking =
        new Ranking(
            grid,
            samples(of(1), of(10), of(300), of(2), of(20), of(200)),
            false,
            true,
            _ -> new Ranking.Offer(null, null));

    assertThat(ranking.groups())
        .map(group -> group.best().get("heap.cardSize").asInt())
        .containsExactly(128, 128, 512);
    assertThat(ranking.winnerChanges())
        .singleElement()
        .satisfies(
            change -> {
              assertThat(change.from()).isEqualTo(Api.json("{'run.workload.slots': 2}"));
              assertThat(change.to()).isEqualTo(Api.json("{'run.workload.slots': 3}"));
            });
  }

  @Test
  void noiseIsSeldomTakenForADifference() {
    Random random = new Random(1);
    Supplier<Samples> noise = () -> new Samples(random.doubles(7).boxed().toList());

    assertThat(
            IntStream.range(0, 2000).filter(_ -> noise.get().isReliablyBelow(noise.get())).count())
        .isBetween(60L, 130L);
  }

  @Test
  void predictionsTieWhereEitherIsWithinTheOthersRange() {
    Function<Double, Score> predicted =
        millis ->
            new Score(
                new Samples(List.of(millis)),
                new Score.Range(0.8 * millis, 1.2 * millis),
                List.of(),
                List.of(),
                0,
                null);
    Ranking.Group group =
        new Ranking(
                THREE,
                Map.of(
                    0,
                    predicted.apply(124.0),
                    1,
                    predicted.apply(100.0),
                    2,
                    predicted.apply(126.0)),
                false,
                true,
                _ -> new Ranking.Offer(null, null))
            .groups()
            .getFirst();
    assertThat(group.points())
        .map(entry -> entry.point() + " " + entry.tiedWithBest())
        .containsExactly("1 false", "0 true", "2 false");
    assertThat(group.distinguishable()).isFalse();
    assertThat(group.summary()).contains("within the prediction's error");
  }

  @Test
  void predictionsThatDifferOnlyInTheirCardsAreToldApartBySmallerGaps() {
    Function<Double, Score> predicted =
        millis ->
            new Score(
                new Samples(List.of(millis)),
                new Score.Range(0.7 * millis, 1.3 * millis),
                List.of(),
                List.of(),
                0,
                new Score.Copying(75, 1e8));
    Ranking.Group group =
        new Ranking(
                THREE,
                Map.of(
                    0,
                    predicted.apply(100.0),
                    1,
                    predicted.apply(102.0),
                    2,
                    predicted.apply(115.0)),
                false,
                true,
                _ -> new Ranking.Offer(null, null))
            .groups()
            .getFirst();
    assertThat(group.points())
        .map(Standings.Entry::tiedWithBest)
        .containsExactly(false, true, false);
  }
}
