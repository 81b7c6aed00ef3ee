package dev.heaplab.workload;

import dev.heaplab.heap.Refs;
import dev.heaplab.heap.Roots;
import dev.heaplab.simulation.Mutator;

/** {@link Queue}. */
final class QueueProgram implements Program {
  private static final int HEAD = 0;
  private static final int TAIL = 1;
  private static final int NEXT = 0;
  private static final int PAYLOAD = 1;

  private final Mutator mutator;
  private final Queue spec;
  private final Roots stack;
  private final Roots statics;
  private final int payloadShape;
  private final int linkShape;
  private final boolean unlink;
  private int room;

  QueueProgram(Mutator mutator, Queue spec) {
    this.mutator = mutator;
    this.spec = spec;
    stack = mutator.roots().create(Roots.Kind.STACK);
    statics = mutator.roots().create(Roots.Kind.STATICS);
    payloadShape = mutator.shapes().primitiveArray(Byte.BYTES, spec.payloadBytes());
    linkShape = mutator.shapes().instance(2, 0);
    unlink = spec.unlink();
    room = spec.capacity();
  }

  @Override
  public void run() {
    statics.add(Refs.NULL);
    statics.add(Refs.NULL);
    for (long done = 0; done < spec.steps(); done += BATCH) {
      mutator.setProgress(done, spec.steps());
      runSteps((int) Math.min(BATCH, spec.steps() - done));
    }
  }

  private void runSteps(int steps) {
    for (int i = 0; i < steps; i++) {
      int payload = mutator.allocate(payloadShape);
      int link = mutator.allocateInBuffer(linkShape);
      if (link == Refs.NULL) {
        // As in compiled code, a local becomes a root only where a collection can happen.
        stack.push(payload);
        link = mutator.allocate(linkShape);
        payload = stack.pop();
      }
      mutator.storeField(link, PAYLOAD, payload);
      int tail = statics.get(TAIL);
      if (tail == Refs.NULL) {
        statics.set(HEAD, link);
      } else {
        mutator.storeField(tail, NEXT, link);
      }
      statics.set(TAIL, link);
      if (room > 0) {
        room--;
      } else {
        removeHead();
      }
    }
  }

  private void removeHead() {
    int removed = statics.get(HEAD);
    statics.set(HEAD, mutator.loadField(removed, NEXT));
    if (unlink) {
      mutator.storeField(removed, NEXT, Refs.NULL);
    }
  }
}
