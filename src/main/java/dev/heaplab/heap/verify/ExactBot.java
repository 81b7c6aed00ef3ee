package dev.heaplab.heap.verify;

import dev.heaplab.heap.metadata.BlockOffsetTable;
import dev.heaplab.heap.metadata.CardTable;
import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.stats.SpaceUsage;

/** Every BOT entry is what the blocks call for, worked out afresh from the format. */
final class ExactBot implements Invariant {
  private final HeapView view;
  private final CardTable cards;

  ExactBot(HeapView view) {
    this.view = view;
    cards = view.parts().heap().cards();
  }

  @Override
  public void check(SpaceUsage space, long block, int shape, long sizeBytes) {
    if (!space.role().hasBot()) {
      return;
    }
    long first = cards.indexFrom(block);
    long end = cards.indexFrom(Math.min(space.top(), block + sizeBytes));
    long expected = (cards.startOf(first) - block) / Refs.WORD_BYTES;
    int power = 0;
    for (long card = first; card < end; card++) {
      if (card - first == BlockOffsetTable.cardsSkipped(power)) {
        expected = (long) view.parts().heap().layout().cardSize() / Refs.WORD_BYTES + power++;
      }
      if (view.parts().heap().bot().entry(view.parts().memory(), card) != expected) {
        throw new InvariantViolationException(
            "the BOT entry of card " + card + " is " + expected, block);
      }
    }
  }
}
