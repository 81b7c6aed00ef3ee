package dev.heaplab.plan.g1.remset;

import dev.heaplab.heap.memory.IntList;
import java.util.function.IntConsumer;

/** The dirty cards that no thread holds in its own log. For use with the world stopped. */
public final class CardLog {
  /** HotSpot's mutators log into buffers of so many cards, and each is read from its end. */
  private static final int BUFFER_CARDS = 256;

  /** What the last pause logged again, oldest first. */
  final IntList redirtied = new IntList();

  /** What the threads have logged since, oldest first. */
  final IntList logged = new IntList();

  public int size() {
    return redirtied.size() + logged.size();
  }

  /** Gives each entry in the order in which HotSpot's pause meets it. */
  public void forEach(IntConsumer visitor) {
    for (int i = redirtied.size() - 1; i >= 0; i--) {
      visitor.accept(redirtied.get(i));
    }
    for (int buffer = 0; buffer < logged.size(); buffer += BUFFER_CARDS) {
      for (int i = Math.min(logged.size(), buffer + BUFFER_CARDS) - 1; i >= buffer; i--) {
        visitor.accept(logged.get(i));
      }
    }
  }

  public void redirty(int card) {
    if (redirtied.isEmpty() || redirtied.get(redirtied.size() - 1) != card) {
      redirtied.push(card);
    }
  }

  void moveTo(IntList threadLog) {
    redirtied.moveTo(threadLog);
    logged.moveTo(threadLog);
  }

  public void clear() {
    redirtied.clear();
    logged.clear();
  }
}
