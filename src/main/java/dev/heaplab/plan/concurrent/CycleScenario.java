package dev.heaplab.plan.concurrent;

import static dev.heaplab.heap.barrier.BarrierKind.CARD;
import static dev.heaplab.heap.barrier.BarrierKind.CELL_STATE;
import static dev.heaplab.heap.barrier.BarrierKind.CONDITIONAL_CARD;

import dev.heaplab.heap.barrier.BarrierKind;
import dev.heaplab.plan.scenario.Scenario;
import dev.heaplab.plan.scenario.Stage;
import java.util.List;

/**
 * The races, simplest first. A mutator holds what it stores in a local variable, which is gone by
 * the final pause: from then on the stored reference is the only one.
 */
@SuppressWarnings("ImmutableEnumChecker") // List.of is immutable
enum CycleScenario {
  SCAN(
      "A store into a grey object races with the scan of that object.",
      "2 objects, 1 store, 1 scan",
      CARD,
      CONDITIONAL_CARD,
      CELL_STATE) {
    @Override
    void set(CycleStage stage) {
      long a = stage.grey(stage.root(stage.object("a", 1)));
      long b = stage.object("b", 0);
      stage.thread("mutator", self -> stage.store(self, a, 0, b));
      stage.thread("marker", self -> stage.scan(self, a));
    }
  },

  DIRTY_CARD(
      "A store into a black object races with the cleaning of its card, which starts dirty.",
      "2 objects, 1 store, 1 pass over 1 card",
      CARD,
      CONDITIONAL_CARD) {
    @Override
    void set(CycleStage stage) {
      stage.dirty(storeAgainstCleaner(stage));
    }
  },

  CLEAN_CARD(
      "A store into a black object races with the cleaning of its card, which starts clean.",
      "2 objects, 1 store, 1 pass over 1 card",
      CARD,
      CONDITIONAL_CARD) {
    @Override
    void set(CycleStage stage) {
      storeAgainstCleaner(stage);
    }
  },

  PUBLICATION(
      "A mutator allocates an object and stores it, while a marker follows the new reference.",
      "2 objects, 1 allocation, 1 store, 2 scans",
      CARD,
      CONDITIONAL_CARD,
      CELL_STATE) {
    @Override
    void set(CycleStage stage) {
      long a = stage.grey(stage.root(stage.object("a", 1)));
      Stage.Allocation b = stage.freeBlock(Stage.CARD_BYTES, "b", Stage.CARD_BYTES);
      stage.thread("mutator", self -> stage.store(self, a, 0, b.run(self)));
      stage.thread(
          "marker",
          self -> {
            stage.scan(self, a);
            stage.scanNext(self);
          });
    }
  },

  BOT_WALK(
      "A cleaner walks to its card through the block offset table, over a free block that a"
          + " mutator is splitting.",
      "3 objects, 1 allocation that crosses a card boundary, 1 pass over 1 card",
      CARD,
      CONDITIONAL_CARD) {
    @Override
    void set(CycleStage stage) {
      // | card 0     | card 1            | card 2        |
      // | b    | c ........ | the remainder ..... | a    |
      int half = Stage.CARD_BYTES / 2;
      long b = stage.object("b", 0, half);
      Stage.Allocation c = stage.freeBlock(4 * half, "c", 2 * half);
      long a = stage.black(stage.root(stage.object("a", 1, half)));
      stage.link(a, b);
      stage.dirty(a);
      stage.thread("mutator", c::run);
      stage.thread("cleaner", self -> stage.cleanCardOf(self, a));
    }
  },

  CLAIM(
      "Two markers find the same white object, and exactly one must claim it.",
      "3 objects, 1 scan by each marker",
      CARD,
      CONDITIONAL_CARD,
      CELL_STATE) {
    @Override
    void set(CycleStage stage) {
      long c = stage.object("c", 0);
      twoMarkersFind(stage, c, c);
    }
  },

  NEIGHBOUR_CLAIM(
      "Two markers claim objects whose mark bits share a word, and neither bit may be erased.",
      "4 objects, 1 scan by each marker",
      CARD,
      CONDITIONAL_CARD,
      CELL_STATE) {
    @Override
    void set(CycleStage stage) {
      int half = Stage.CARD_BYTES / 2;
      twoMarkersFind(stage, stage.object("c", 0, half), stage.object("d", 0, half));
    }
  },

  STALE_BLACK(
      "In a full cycle, a store into an unmarked object that is still black from the cycle before"
          + " races with the marker that claims and scans it.",
      "2 objects, 1 store, 1 claim and scan",
      CELL_STATE) {
    @Override
    void set(CycleStage stage) {
      long a = stage.black(stage.root(stage.object("a", 1)));
      long b = stage.object("b", 0);
      stage.startFullCycle();
      stage.thread("mutator", self -> stage.store(self, a, 0, b));
      stage.thread("marker", self -> stage.claimAndScan(self, a));
    }
  },

  UNMARKED_HOLDER(
      "A store into an unmarked object races with a cleaner, which passes over unmarked objects,"
          + " and with a second marker that claims and scans it.",
      "2 objects, 1 store, 1 pass over 1 dirty card, 1 claim and scan",
      CARD,
      CONDITIONAL_CARD) {
    @Override
    void set(CycleStage stage) {
      long a = stage.root(stage.object("a", 1));
      long b = stage.object("b", 0);
      stage.dirty(a);
      stage.thread("mutator", self -> stage.store(self, a, 0, b));
      stage.thread("cleaner", self -> stage.cleanCardOf(self, a));
      stage.thread("marker", self -> stage.claimAndScan(self, a));
    }
  },

  TWO_MUTATORS(
      "Two mutators store into one object while it is scanned, or while its card is cleaned, so"
          + " that each may rely on the other's record.",
      "3 objects, 1 store by each mutator, 1 scan or 1 pass over 1 dirty card",
      CARD,
      CONDITIONAL_CARD,
      CELL_STATE) {
    @Override
    void set(CycleStage stage) {
      long a = stage.root(stage.object("a", 2));
      long b = stage.object("b", 0);
      long c = stage.object("c", 0);
      stage.thread("first mutator", self -> stage.store(self, a, 0, b));
      stage.thread("second mutator", self -> stage.store(self, a, 1, c));
      if (stage.barrierKind().usesCards()) {
        stage.dirty(stage.black(a));
        stage.thread("collector", self -> stage.cleanCardOf(self, a));
      } else {
        stage.grey(a);
        stage.thread("collector", self -> stage.scan(self, a));
      }
    }
  },

  RESCAN(
      "A mutator greys a black object again and hands it to a marker, then stores into it a second"
          + " time while the marker rescans it.",
      "3 objects, 2 stores, 1 hand-off, 1 scan",
      CELL_STATE) {
    @Override
    void set(CycleStage stage) {
      long a = stage.black(stage.root(stage.object("a", 2)));
      long b = stage.object("b", 0);
      long c = stage.object("c", 0);
      stage.thread(
          "mutator",
          self -> {
            stage.store(self, a, 0, b);
            stage.share(self);
            stage.store(self, a, 1, c);
          });
      stage.thread("marker", stage::takeAndScan);
    }
  },

  HANDOFF(
      "A marker greys an object and hands it to a second marker, which blackens it.",
      "2 objects, 1 hand-off, 1 scan by each marker",
      CARD,
      CONDITIONAL_CARD,
      CELL_STATE) {
    @Override
    void set(CycleStage stage) {
      long a = stage.grey(stage.root(stage.object("a", 1)));
      stage.link(a, stage.object("b", 0));
      stage.thread(
          "first marker",
          self -> {
            stage.scan(self, a);
            stage.share(self);
          });
      stage.thread("second marker", stage::takeAndScan);
    }
  };

  private final String description;
  private final String bounds;
  private final List<BarrierKind> barriers;

  CycleScenario(String description, String bounds, BarrierKind... barriers) {
    this.description = description;
    this.bounds = bounds;
    this.barriers = List.of(barriers);
  }

  Scenario declare() {
    return Scenario.of(this, description, bounds, barriers, CycleStage::new, this::set);
  }

  /** Builds the heap and names the threads. */
  abstract void set(CycleStage stage);

  /** Returns the holder. */
  private static long storeAgainstCleaner(CycleStage stage) {
    long a = stage.black(stage.root(stage.object("a", 1)));
    long b = stage.object("b", 0);
    stage.thread("mutator", self -> stage.store(self, a, 0, b));
    stage.thread("cleaner", self -> stage.cleanCardOf(self, a));
    return a;
  }

  private static void twoMarkersFind(CycleStage stage, long first, long second) {
    long a = stage.grey(stage.root(stage.object("a", 1)));
    long b = stage.grey(stage.root(stage.object("b", 1)));
    stage.link(a, first);
    stage.link(b, second);
    stage.thread("first marker", self -> stage.scan(self, a));
    stage.thread("second marker", self -> stage.scan(self, b));
  }
}
