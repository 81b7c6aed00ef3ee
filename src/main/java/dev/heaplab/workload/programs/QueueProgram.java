package dev.heaplab.workload.programs;

import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.object.Roots;
import dev.heaplab.heap.object.Shapes;
import dev.heaplab.runtime.Mutator;
import dev.heaplab.workload.MutatorProgram;

/** {@link Queue}. */
final class QueueProgram implements MutatorProgram<Queue> {
  private static final int NEXT = 0;
  private static final int PAYLOAD = 1;

  private final Mutator mutator;

  QueueProgram(Mutator mutator) {
    this.mutator = mutator;
  }

  @Override
  public void run(Queue spec) {
    Roots stack = mutator.roots().create(Roots.Kind.STACK);
    Roots statics = mutator.roots().create(Roots.Kind.STATICS);
    int head = statics.add(Refs.NULL);
    int tail = statics.add(Refs.NULL);
    Shapes shapes = mutator.shapes();
    int payloadShape = shapes.primitiveArray(Byte.BYTES, spec.payloadBytes());
    int linkShape = shapes.instance(2, 0);
    long steps = spec.steps();
    int capacity = spec.capacity();
    boolean unlink = spec.unlink();
    mutator.expectToAllocate(
        (double) steps * (shapes.sizeBytes(payloadShape) + shapes.sizeBytes(linkShape)));

    for (long step = 0; step < steps; step++) {
      stack.push(mutator.allocate(payloadShape));
      int link = mutator.allocate(linkShape);
      mutator.storeField(link, PAYLOAD, stack.pop());
      if (statics.get(tail) == Refs.NULL) {
        mutator.storeStatic(statics, head, link);
      } else {
        mutator.storeField(statics.get(tail), NEXT, link);
      }
      mutator.storeStatic(statics, tail, link);
      if (step >= capacity) {
        int removed = statics.get(head);
        mutator.storeStatic(statics, head, mutator.loadField(removed, NEXT));
        if (unlink) {
          mutator.storeField(removed, NEXT, Refs.NULL);
        }
      }
    }
  }
}
