package dev.heaplab.workload;

import dev.heaplab.heap.Roots;
import dev.heaplab.simulation.Mutator;

/** {@link Shuffle}: a table of holders with one object each. A step swaps two holders' objects. */
final class ShuffleProgram implements Program {
  private static final int OBJECT_BYTES = 32;
  private static final int REPLACE_EVERY = 16;

  private final Mutator mutator;
  private final Shuffle spec;
  private final Roots stack;
  private final SplitMix random;
  private final int objectShape;
  private final int objects;

  ShuffleProgram(Mutator mutator, Shuffle spec) {
    this.mutator = mutator;
    this.spec = spec;
    stack = mutator.roots().create(Roots.Kind.STACK);
    random = new SplitMix(mutator.seed());
    objectShape = mutator.shapes().instanceOfSize(0, OBJECT_BYTES);
    objects = spec.objects();
  }

  @Override
  public void run() {
    stack.push(mutator.allocate(mutator.shapes().referenceArray(objects)));
    int holderShape = mutator.shapes().instance(1, 0);
    for (int i = 0; i < objects; i++) {
      int holder = mutator.allocate(holderShape);
      mutator.storeElement(stack.top(), i, holder);
      int object = mutator.allocate(objectShape);
      mutator.storeField(holder(i), 0, object);
    }
    for (long done = 0; done < spec.steps(); done += BATCH) {
      mutator.setProgress(done, spec.steps());
      runSteps((int) Math.min(BATCH, spec.steps() - done));
    }
  }

  private void runSteps(int steps) {
    for (int step = 1; step <= steps; step++) {
      int fresh = mutator.allocate(objectShape);
      int from = (int) random.below(objects);
      int source = holder(from);
      int target = holder((int) ((from + 1L + random.below(objects - 1L)) % objects));
      int moved = step % REPLACE_EVERY == 0 ? fresh : mutator.loadField(source, 0);
      mutator.storeField(source, 0, mutator.loadField(target, 0));
      mutator.storeField(target, 0, moved);
    }
  }

  private int holder(int index) {
    return mutator.loadElement(stack.top(), index);
  }
}
