package dev.heaplab.check.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heaplab.heap.memory.Ordering;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;

class DependencyProbeTest {
  private static final Action.Mode MODE = new Action.Mode(Ordering.MONOTONIC, null);

  private record Then(Action action, IntFunction<Action> next) implements Continuation {
    @Override
    public Continuation after(int value) {
      return new Then(next.apply(value), _ -> null);
    }
  }

  /** How an action depends on a load before it that returned 7. */
  private static Dependencies of(IntFunction<Action> second) {
    return DependencyProbe.of(new Then(Action.load(0, MODE), second), new DependencyProbe.Lessons())
        .after(7)
        .dependencies();
  }

  @Test
  void anAddressOrValueThatFollowsTheLoadDependsOnIt() {
    assertThat(of(r -> Action.load(64 + 8L * r, MODE))).isEqualTo(new Dependencies(1, 0, 0, 0));
    assertThat(of(r -> Action.load(r >> 5, MODE)).address()).isEqualTo(1);
    assertThat(of(r -> Action.store(8, r | 16, MODE))).isEqualTo(new Dependencies(0, 1, 1, 0));
  }

  @Test
  void whatABranchCouldHaveChosenOrdersNoLoad() {
    assertThat(of(r -> Action.load(r == 7 ? 8 : 16, MODE))).isEqualTo(new Dependencies(0, 0, 0, 1));
    assertThat(of(r -> Action.store(8, r == 7 ? 1 : 2, MODE)))
        .isEqualTo(new Dependencies(0, 0, 1, 0));
    assertThat(of(r -> r == 0 ? null : Action.load(8, MODE)))
        .isEqualTo(new Dependencies(0, 0, 0, 1));
  }

  /** Each thread loads its own address, and then does what it is given to the other's. */
  private static Set<List<Integer>> finalStates(
      IntFunction<Action> first, IntFunction<Action> second) {
    Set<List<Integer>> states = new HashSet<>();
    Program program =
        new Program() {
          @Override
          public List<Continuation> threads() {
            return List.of(
                new Then(Action.load(0, MODE), first), new Then(Action.load(1, MODE), second));
          }

          @Override
          public int initialValue(long address) {
            return 0;
          }

          @Override
          public void completed(Execution execution, List<Continuation> ended) {
            states.add(List.of(execution.finalValue(0), execution.finalValue(1)));
          }

          @Override
          public void raced(Execution execution, Event one, Event other) {}

          @Override
          public boolean worthExtending(Execution execution, List<Continuation> rest) {
            return true;
          }
        };
    Budget budget = Budget.Allowance.fromNow(1000, Duration.ofMinutes(1), () -> false).forSearch();
    assertThat(Explorer.explore(MemoryModel.AARCH64, program, budget).cutBy()).isNull();
    return states;
  }

  @Test
  void aBranchOnAValueThatWasNotProbedIsLearntWhenTheValueArrives() {
    assertThat(
            finalStates(
                r -> Action.store(1, r == 77 ? 2 : 1, MODE), _ -> Action.store(0, 77, MODE)))
        .containsExactlyInAnyOrder(List.of(77, 1), List.of(77, 2));
  }

  @Test
  void aDependencyThatChangesNothingIsNotReliedOn() {
    assertThat(of(r -> Action.load(8 + Math.min(r, Integer.MIN_VALUE), MODE)))
        .isEqualTo(new Dependencies(0, 0, 0, 0));
  }
}
