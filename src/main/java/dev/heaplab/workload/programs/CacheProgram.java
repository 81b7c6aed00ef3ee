package dev.heaplab.workload.programs;

import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.object.Roots;
import dev.heaplab.heap.object.Shapes;
import dev.heaplab.runtime.Mutator;
import dev.heaplab.workload.MutatorProgram;
import dev.heaplab.workload.SplitMix;

/** {@link Cache}. */
final class CacheProgram implements MutatorProgram<Cache> {
  private static final int PAYLOAD = 0;

  private final Mutator mutator;

  CacheProgram(Mutator mutator) {
    this.mutator = mutator;
  }

  @Override
  public void run(Cache spec) {
    Roots stack = mutator.roots().create(Roots.Kind.STACK);
    Roots statics = mutator.roots().create(Roots.Kind.STATICS);
    int temp = statics.add(Refs.NULL);
    int table = statics.add(Refs.NULL);
    Shapes shapes = mutator.shapes();
    int payloadShape = shapes.primitiveArray(Byte.BYTES, spec.payloadBytes());
    int entryShape = shapes.instance(1, Long.BYTES);
    SplitMix random = new SplitMix(mutator.seed());
    long steps = spec.steps();
    int slots = spec.slots();
    int storeEvery = spec.storeEvery();
    mutator.expectToAllocate(
        (double) steps * (shapes.sizeBytes(payloadShape) + shapes.sizeBytes(entryShape)));

    mutator.storeStatic(statics, table, mutator.allocate(shapes.referenceArray(slots)));
    for (long step = 0; step < steps; step++) {
      stack.push(mutator.allocate(payloadShape));
      int entry = mutator.allocate(entryShape);
      mutator.storeField(entry, PAYLOAD, stack.pop());
      if (step % storeEvery == 0) {
        mutator.storeElement(statics.get(table), (int) random.below(slots), entry);
      } else {
        mutator.storeStatic(statics, temp, entry);
      }
    }
  }
}
