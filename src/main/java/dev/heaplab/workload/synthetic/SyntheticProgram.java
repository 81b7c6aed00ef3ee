package dev.heaplab.workload.synthetic;

import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.object.Roots;
import dev.heaplab.heap.object.Shapes;
import dev.heaplab.runtime.Mutator;
import dev.heaplab.workload.Handles;
import dev.heaplab.workload.MutatorProgram;
import dev.heaplab.workload.SplitMix;
import dev.heaplab.workload.StoreStream;

/** {@link Synthetic}. */
final class SyntheticProgram implements MutatorProgram<Synthetic> {
  private final Mutator mutator;

  private final Shapes shapes;
  private final Roots holders;
  private final Lifetimes lifetimes;
  private final SplitMix random;
  private int holderSlots;

  /** Bytes allocated. */
  private long clock;

  SyntheticProgram(Mutator mutator) {
    this.mutator = mutator;

    shapes = mutator.shapes();
    holders = mutator.roots().create(Roots.Kind.STATICS);
    lifetimes = new Lifetimes(new Handles(mutator.roots().create(Roots.Kind.HANDLES)));
    random = new SplitMix(mutator.seed());
  }

  @Override
  public void run(Synthetic spec) {
    try (lifetimes) {
      allocateAll(spec);
    }
  }

  private void allocateAll(Synthetic spec) {
    holderSlots = spec.holderSlots();
    long slots = buildLongLived(spec);
    mutator.report().count("longLivedBytes", clock);
    clock = 0;
    StoreStream stores = new StoreStream(random, spec.storesPerMiB(), spec.locality(), slots);
    long objects = 0;
    while (clock < spec.allocateBytes()) {
      if (objects++ % BATCH == 0) {
        mutator.setProgress(clock, spec.allocateBytes());
      }
      step(spec, stores);
    }
    mutator.report().count("streamObjects", objects);
    mutator.report().count("streamBytes", clock);
    mutator.report().count("streamStores", stores.stores());
  }

  private long buildLongLived(Synthetic spec) {
    long slots = 0;
    for (; clock < spec.liveBytes(); slots++) {
      if (slots % holderSlots == 0) {
        holders.add(allocate(shapes.referenceArray(holderSlots)));
      }
      store(slots, allocateDrawn(spec));
    }
    return slots;
  }

  private void step(Synthetic spec, StoreStream stores) {
    // As of before the draw, or large objects would be likelier to be stored than small ones.
    long now = clock;
    int object = allocateDrawn(spec);
    if (stores.isDue(now)) {
      store(stores.nextSlot(), object);
    } else {
      lifetimes.keepUntil(clock + spec.lifetime().draw(random), object);
    }
    // Stores that outnumber the objects write back what is there, so the live size stays as asked.
    while (stores.isDue(now)) {
      long slot = stores.nextSlot();
      store(
          slot,
          mutator.loadElement(holders.get((int) (slot / holderSlots)), (int) (slot % holderSlots)));
      if (stores.stores() % BATCH == 0) {
        mutator.poll();
      }
    }
    lifetimes.advanceTo(clock);
  }

  private int allocateDrawn(Synthetic spec) {
    // To the nearest word, since rounding up would raise the mean.
    long sizeBytes = (spec.size().draw(random) + Refs.WORD_BYTES / 2) & -Refs.WORD_BYTES;
    return allocate(shapes.instanceOfSize(0, sizeBytes));
  }

  private int allocate(int shape) {
    clock += shapes.sizeBytes(shape);
    return mutator.allocate(shape);
  }

  private void store(long slot, int object) {
    mutator.storeElement(
        holders.get((int) (slot / holderSlots)), (int) (slot % holderSlots), object);
  }
}
