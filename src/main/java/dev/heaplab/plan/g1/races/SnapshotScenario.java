package dev.heaplab.plan.g1.races;

import dev.heaplab.heap.object.Refs;
import dev.heaplab.plan.g1.G1Plan;
import dev.heaplab.plan.scenario.Scenario;
import dev.heaplab.plan.scenario.Stage;
import java.util.List;

/** The races of G1's barriers against refinement and marking, simplest first. */
public enum SnapshotScenario {
  REFINEMENT(
      "A store of a young object into an old one races with the refinement of its card, which"
          + " starts dirty.",
      "2 objects, 1 store, 1 card refined") {
    @Override
    void set(SnapshotStage stage) {
      long a = stage.root(stage.old("a", 1));
      long b = stage.young("b");
      stage.dirty(a);
      stage.thread("mutator", self -> stage.store(self, a, 0, b));
      stage.thread("refiner", self -> stage.refineCardOf(self, a));
    }
  },

  CARD_HANDOFF(
      "A mutator dirties a card and hands it to a refiner, then stores into the same card while it"
          + " is refined.",
      "3 objects, 2 stores, 1 hand-off, 1 card refined") {
    @Override
    void set(SnapshotStage stage) {
      long a = stage.root(stage.old("a", 2));
      long b = stage.old("b", 0);
      long c = stage.young("c");
      stage.thread(
          "mutator",
          self -> {
            stage.store(self, a, 0, b);
            self.cardLog().share(self.memory(), 1);
            stage.store(self, a, 1, c);
          });
      stage.thread("refiner", stage::takeAndRefine);
    }
  },

  SHARED_CARD(
      "Two mutators store into one dirty card while it is refined, so that each may rely on the"
          + " other's log.",
      "3 objects, 1 store by each mutator, 1 card refined") {
    @Override
    void set(SnapshotStage stage) {
      long a = stage.root(stage.old("a", 2));
      long b = stage.old("b", 0);
      long c = stage.young("c");
      stage.dirty(a);
      stage.thread("first mutator", self -> stage.store(self, a, 0, b));
      stage.thread("second mutator", self -> stage.store(self, a, 1, c));
      stage.thread("refiner", self -> stage.refineCardOf(self, a));
    }
  },

  HIDING(
      "A mutator moves the only reference to an object out of a grey holder and into a black one,"
          + " while the grey one is scanned.",
      "3 objects, 2 stores, 1 scan") {
    @Override
    void set(SnapshotStage stage) {
      long a = stage.root(stage.old("a", 1));
      long b = stage.old("b", 0);
      long c = stage.root(stage.old("c", 1));
      stage.link(a, b);
      stage.startMarking();
      stage.black(c);
      stage.grey(a);
      stage.thread(
          "mutator",
          self -> {
            stage.store(self, c, 0, b);
            stage.store(self, a, 0, Refs.NULL);
          });
      stage.thread("marker", self -> stage.scan(self, a));
    }
  },

  LOG_HANDOFF(
      "A mutator overwrites a reference and hands its log to a marker, while a second marker scans"
          + " the holder.",
      "2 objects, 1 store, 1 hand-off, 1 scan by each marker") {
    @Override
    void set(SnapshotStage stage) {
      long a = stage.root(stage.old("a", 1));
      stage.link(a, stage.root(stage.old("b", 0)));
      stage.startMarking();
      stage.grey(a);
      stage.thread(
          "mutator",
          self -> {
            stage.store(self, a, 0, Refs.NULL);
            self.grey().share(self.memory(), 1);
          });
      stage.thread("first marker", stage::takeAndScan);
      stage.thread("second marker", self -> stage.scan(self, a));
    }
  },

  NEW_OBJECT(
      "A mutator allocates an object and stores it, while a marker scans the holder and a refiner"
          + " its card.",
      "2 objects, 1 allocation, 1 store, 1 scan, 1 card refined") {
    @Override
    void set(SnapshotStage stage) {
      long a = stage.root(stage.old("a", 1));
      Stage.Allocation b = stage.freeBlock(Stage.CARD_BYTES, "b", Stage.CARD_BYTES);
      stage.inEden(a + Stage.CARD_BYTES);
      stage.startMarking();
      stage.dirty(stage.grey(a));
      stage.thread("mutator", self -> stage.store(self, a, 0, b.run(self)));
      stage.thread("marker", self -> stage.scan(self, a));
      stage.thread("refiner", self -> stage.refineCardOf(self, a));
    }
  };

  private final String description;
  private final String bounds;

  SnapshotScenario(String description, String bounds) {
    this.description = description;
    this.bounds = bounds;
  }

  public Scenario declare() {
    return Scenario.of(
        this, description, bounds, List.of(G1Plan.SNAPSHOT), _ -> new SnapshotStage(), this::set);
  }

  /** Builds the heap and names the threads. */
  abstract void set(SnapshotStage stage);
}
