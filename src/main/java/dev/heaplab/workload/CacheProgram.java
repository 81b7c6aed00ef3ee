package dev.heaplab.workload;

import dev.heaplab.heap.Refs;
import dev.heaplab.heap.Roots;
import dev.heaplab.simulation.Mutator;

/** {@link Cache}. */
final class CacheProgram implements Program {
  private static final int TEMP = 0;
  private static final int TABLE = 1;
  private static final int PAYLOAD = 0;

  private final Mutator mutator;
  private final Cache spec;
  private final Roots stack;
  private final Roots statics;
  private final SplitMix random;
  private final int payloadShape;
  private final int entryShape;
  private final int slots;
  private final int storeEvery;
  private int stepsToStore;
  private int stepsLeft;

  CacheProgram(Mutator mutator, Cache spec) {
    this.mutator = mutator;
    this.spec = spec;
    stack = mutator.roots().create(Roots.Kind.STACK);
    statics = mutator.roots().create(Roots.Kind.STATICS);
    random = new SplitMix(mutator.seed());
    payloadShape = mutator.shapes().primitiveArray(Byte.BYTES, spec.payloadBytes());
    entryShape = mutator.shapes().instance(1, Long.BYTES);
    slots = spec.slots();
    storeEvery = spec.storeEvery();
  }

  @Override
  public void run() {
    statics.add(Refs.NULL);
    statics.add(mutator.allocate(mutator.shapes().referenceArray(slots)));
    for (long done = 0; done < spec.steps(); done += BATCH) {
      mutator.setProgress(done, spec.steps());
      runSteps((int) Math.min(BATCH, spec.steps() - done));
    }
  }

  private void runSteps(int steps) {
    stepsLeft = steps;
    int payload = Refs.NULL;
    int entry = Refs.NULL;
    while (true) {
      // First, so that the JIT inlines the hot loop before its budget is spent on the rest.
      if (entry != Refs.NULL) {
        payload = proceed(stack.pop(), entry);
      }
      if (stepsLeft == 0) {
        return;
      }
      // As in compiled code, a local becomes a root only where a collection can happen.
      stack.push(payload != Refs.NULL ? payload : mutator.allocate(payloadShape));
      entry = mutator.allocate(entryShape);
    }
  }

  /**
   * Stores or drops a new entry, and goes on for as long as the buffer lasts. Returns the next
   * entry's payload, if that still fitted.
   */
  private int proceed(int firstPayload, int firstEntry) {
    int payload = firstPayload;
    int entry = firstEntry;
    int table = statics.get(TABLE);
    do {
      mutator.storeField(entry, PAYLOAD, payload);
      if (stepsToStore-- == 0) {
        stepsToStore = storeEvery - 1;
        mutator.storeElement(table, (int) random.below(slots), entry);
      } else {
        statics.set(TEMP, entry);
      }
      payload = --stepsLeft > 0 ? mutator.allocateInBuffer(payloadShape) : Refs.NULL;
    } while (payload != Refs.NULL && (entry = mutator.allocateInBuffer(entryShape)) != Refs.NULL);
    return payload;
  }
}
