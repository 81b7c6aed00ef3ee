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
  private int stepsLeft;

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
    stepsLeft = steps;
    int payload = Refs.NULL;
    int link = Refs.NULL;
    while (true) {
      // First, so that the JIT inlines the hot loop before its budget is spent on the rest.
      if (link != Refs.NULL) {
        payload = proceed(stack.pop(), link);
      }
      if (stepsLeft == 0) {
        return;
      }
      // As in compiled code, a local becomes a root only where a collection can happen.
      stack.push(payload != Refs.NULL ? payload : mutator.allocate(payloadShape));
      link = mutator.allocate(linkShape);
    }
  }

  /**
   * Appends a new link, and goes on for as long as the buffer lasts. Returns the next link's
   * payload, if that still fitted.
   */
  private int proceed(int firstPayload, int firstLink) {
    int payload = firstPayload;
    int link = firstLink;
    int head = statics.get(HEAD);
    int tail = statics.get(TAIL);
    do {
      mutator.storeField(link, PAYLOAD, payload);
      if (tail == Refs.NULL) {
        head = link;
      } else {
        mutator.storeField(tail, NEXT, link);
      }
      tail = link;
      if (room > 0) {
        room--;
      } else {
        head = remove(head);
      }
      payload = --stepsLeft > 0 ? mutator.allocateInBuffer(payloadShape) : Refs.NULL;
    } while (payload != Refs.NULL && (link = mutator.allocateInBuffer(linkShape)) != Refs.NULL);
    statics.set(HEAD, head);
    statics.set(TAIL, tail);
    return payload;
  }

  /** Returns the new head. */
  private int remove(int head) {
    int next = mutator.loadField(head, NEXT);
    if (unlink) {
      mutator.storeField(head, NEXT, Refs.NULL);
    }
    return next;
  }
}
