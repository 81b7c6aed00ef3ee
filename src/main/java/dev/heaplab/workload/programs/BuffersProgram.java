package dev.heaplab.workload.programs;

import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.object.Roots;
import dev.heaplab.runtime.Mutator;
import dev.heaplab.workload.MutatorProgram;
import dev.heaplab.workload.SplitMix;

/** {@link Buffers}. */
final class BuffersProgram implements MutatorProgram<Buffers> {
  private final Mutator mutator;
  private final Roots stack;
  private final Roots statics;
  private final int temp;
  private final int ring;
  private final int nodeShape;

  BuffersProgram(Mutator mutator) {
    this.mutator = mutator;
    stack = mutator.roots().create(Roots.Kind.STACK);
    statics = mutator.roots().create(Roots.Kind.STATICS);
    temp = statics.add(Refs.NULL);
    ring = statics.add(Refs.NULL);
    nodeShape = mutator.shapes().instance(2, 2L * Integer.BYTES);
  }

  @Override
  public void run(Buffers spec) {
    SplitMix random = new SplitMix(mutator.seed());
    mutator.storeStatic(
        statics, ring, mutator.allocate(mutator.shapes().referenceArray(spec.slots())));
    for (long step = 0; step < spec.steps(); step++) {
      mutator.setProgress(step, spec.steps());
      int slot = (int) (step % spec.slots());
      long bytes = 1 + random.below(spec.maxBytes());
      if (spec.refEvery() > 0 && (step + 1) % spec.refEvery() == 0) {
        addReferences(slot, (int) Math.ceilDiv(bytes, Refs.BYTES), spec.smallPerStep());
      } else {
        addBytes(slot, bytes, spec.smallPerStep());
      }
    }
  }

  private void addBytes(int slot, long length, int nodes) {
    int buffer = mutator.allocate(mutator.shapes().primitiveArray(Byte.BYTES, length));
    mutator.storeElement(statics.get(ring), slot, buffer);
    for (int i = 0; i < nodes; i++) {
      mutator.storeStatic(statics, temp, mutator.allocate(nodeShape));
    }
  }

  /** Spreads the nodes evenly over the array. */
  private void addReferences(int slot, int length, int nodes) {
    stack.push(mutator.allocate(mutator.shapes().referenceArray(length)));
    mutator.storeElement(statics.get(ring), slot, stack.top());
    for (long i = 0; i < nodes; i++) {
      int node = mutator.allocate(nodeShape);
      mutator.storeElement(stack.top(), (int) (i * length / nodes), node);
    }
    stack.pop();
  }
}
