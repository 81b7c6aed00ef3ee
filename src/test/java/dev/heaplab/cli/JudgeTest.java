package dev.heaplab.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heaplab.hotspot.log.price.Estimate;
import dev.heaplab.tuning.search.Aim;
import dev.heaplab.tuning.search.Goal;
import dev.heaplab.tuning.search.Outcome;
import dev.heaplab.tuning.search.Prospect;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The verdict, from given measurements. */
class JudgeTest {
  private static final long MIB = 1 << 20;
  private static final Trial PRESENT = trial(256, 1000, 5000, 1100, 5100);

  /** Each run is its time in pauses and its time in all. */
  private static Trial trial(long heapMiB, double... runs) {
    Trial trial =
        Trial.of(
            new Prospect(
                "-Xmx" + heapMiB + "m " + Arrays.toString(runs),
                "serial",
                heapMiB * MIB,
                true,
                Outcome.Status.RAN,
                Estimate.ZERO,
                Estimate.ZERO,
                0,
                Outcome.NONE.counts()));
    for (int i = 0; i < runs.length; i += 2) {
      trial = trial.with(new Figures(runs[i], runs[i] / 10, runs[i + 1], 0, 10, 0, 1));
    }
    return trial;
  }

  private static Judge judge(Goal goal) {
    return new Judge(new Aim(goal, 5, null), PRESENT);
  }

  @Test
  void oneGoodRunIsRepeatedBeforeItIsRecommended() {
    Trial once = trial(256, 500, 4500);
    assertThat(judge(Goal.PAUSES).winner(List.of(once))).isEmpty();
    assertThat(judge(Goal.PAUSES).toRepeat(List.of(once))).contains(once);
    Trial twice = trial(256, 500, 4500, 550, 4600);
    assertThat(judge(Goal.PAUSES).winner(List.of(twice))).contains(twice);
    assertThat(judge(Goal.PAUSES).toRepeat(List.of(twice))).isEmpty();
  }

  @Test
  void aGainWithinTheNoiseIsNone() {
    assertThat(judge(Goal.PAUSES).winner(List.of(trial(256, 700, 4800, 800, 4900, 1020, 5000))))
        .isEmpty();
    assertThat(judge(Goal.PAUSES).winner(List.of(trial(256, 980, 4800, 990, 4900)))).isEmpty();
  }

  @Test
  void pausesAreNotBoughtWithASlowerProgram() {
    Trial slower = trial(256, 100, 5600, 100, 5700, 100, 5600);
    Trial modest = trial(256, 700, 4800, 720, 4900);
    assertThat(judge(Goal.PAUSES).objection(slower)).contains("makes the program slower");
    assertThat(judge(Goal.PAUSES).winner(List.of(slower, modest))).contains(modest);
  }

  @Test
  void oneSlowRunDoesNotCondemnAHeap() {
    Judge judge = judge(Goal.MEMORY);
    assertThat(judge.mayBeUnlucky(trial(96, 1100, 6700))).isTrue();
    assertThat(judge.mayBeUnlucky(trial(96, 1100, 6700, 1100, 5000))).isTrue();
    assertThat(judge.objection(trial(96, 1100, 6700, 1100, 5000, 1100, 5100))).isEmpty();

    assertThat(judge.mayBeUnlucky(trial(96, 1100, 6700, 1100, 5600))).isFalse();
    assertThat(judge.mayBeUnlucky(trial(96, 1100, 6700, 1100, 5000, 1100, 5600))).isFalse();
    assertThat(judge.mayBeUnlucky(trial(48, 1900, 6700))).as("pauses too long").isFalse();
  }

  @Test
  void aSettingThatEverFailedIsNeverRecommended() {
    Trial failed = trial(64, 900, 5000, 900, 5000).failed("ran out of memory");
    assertThat(judge(Goal.MEMORY).winner(List.of(failed))).isEmpty();
    assertThat(judge(Goal.MEMORY).toRepeat(List.of(failed))).isEmpty();
  }

  @Test
  void theLeastHeapMustKeepTheAllowance() {
    Trial tight = trial(48, 1500, 5200, 1600, 5200, 1550, 5200);
    Trial enough = trial(96, 1200, 5200, 1250, 5200);
    assertThat(judge(Goal.MEMORY).winner(List.of(tight, enough, trial(128, 900, 5000, 900, 5000))))
        .contains(enough);
  }

  @Test
  void aLimitOnTheLongestPauseComesBeforeTheGoal() {
    Trial shorter = trial(256, 400, 5000, 400, 5000);
    Judge limited = new Judge(new Aim(Goal.MEMORY, 5, 50.0), PRESENT);
    assertThat(limited.winner(List.of(shorter, trial(64, 900, 5000, 900, 5000)))).contains(shorter);
  }

  @Test
  void aMemoryLimitCoversTheHeapThatTheRunsLeftEmpty() {
    assertThat(MemoryLimit.of(100 * MIB, 20 * MIB, 22 * MIB)).isEqualTo(128 * MIB);
    assertThat(MemoryLimit.of(100 * MIB, 20 * MIB, 1024 * MIB)).isGreaterThan(1104 * MIB);
  }

  @Test
  void aHeapThatHeldIsConfirmedBeforeASmallerOneThatJustMissed() {
    Trial held = trial(96, 1100, 5100);
    assertThat(judge(Goal.MEMORY).toRepeat(List.of(trial(48, 1200, 5500), held))).contains(held);
  }
}
