package dev.heaplab.workload.programs;

import dev.heaplab.heap.object.Roots;
import dev.heaplab.runtime.Mutator;
import dev.heaplab.workload.MutatorProgram;
import dev.heaplab.workload.SplitMix;

/** {@link Shuffle}: a table of holders with one object each. A step swaps two holders' objects. */
final class ShuffleProgram implements MutatorProgram<Shuffle> {
  private static final int OBJECT_BYTES = 32;
  private static final int REPLACE_EVERY = 16;

  private final Mutator mutator;
  private final Roots stack;

  ShuffleProgram(Mutator mutator) {
    this.mutator = mutator;
    stack = mutator.roots().create(Roots.Kind.STACK);
  }

  @Override
  public void run(Shuffle spec) {
    int objectShape = mutator.shapes().instanceOfSize(0, OBJECT_BYTES);
    int holderShape = mutator.shapes().instance(1, 0);
    SplitMix random = new SplitMix(mutator.seed());
    int objects = spec.objects();
    long steps = spec.steps();
    mutator.expectToAllocate((2.0 * objects + (double) steps) * OBJECT_BYTES);

    stack.push(mutator.allocate(mutator.shapes().referenceArray(objects)));
    for (int i = 0; i < objects; i++) {
      int holder = mutator.allocate(holderShape);
      mutator.storeElement(stack.top(), i, holder);
      int object = mutator.allocate(objectShape);
      mutator.storeField(holder(i), 0, object);
    }
    for (long step = 1; step <= steps; step++) {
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
