package dev.heaplab.heap.metadata;

import dev.heaplab.heap.memory.IntList;
import dev.heaplab.heap.memory.Memory;
import dev.heaplab.heap.memory.Site;
import dev.heaplab.heap.object.Refs;

/**
 * One thread's grey objects, or its dirty cards: a private stack, and a mailbox through which it
 * hands a packet of them to any other thread. Nobody ever waits for a mailbox; one that is busy is
 * passed over.
 *
 * <pre>
 * empty --owner fills--> n refs --taker claims--> being read --taker is done--> empty
 * </pre>
 */
public final class WorkQueue {
  private static final int PACKET_REFS = 255;
  static final int MAILBOX_BYTES = Integer.BYTES + PACKET_REFS * Refs.BYTES;

  private static final int EMPTY = 0;
  private static final int BEING_READ = -1;

  private final IntList stack = new IntList();
  private final long mailbox;

  WorkQueue(long mailbox) {
    this.mailbox = mailbox;
  }

  /** The private part: only for the owner, or with the world stopped. */
  public IntList stack() {
    return stack;
  }

  /** The owner offers up to {@code count} entries, if its last packet has been taken. */
  public void share(Memory memory, int count) {
    int packet = Math.min(Math.min(count, stack.size()), PACKET_REFS);
    if (packet == 0 || !isVacant(memory)) {
      return;
    }
    // The oldest entries are nearest the roots, and so stand for the most work.
    for (int i = packet - 1; i >= 0; i--) {
      memory.storeInt(Site.PACKET_STORE, entry(i), stack.get(i));
      stack.set(i, stack.get(stack.size() - 1));
      stack.pop();
    }
    memory.storeInt(Site.HANDOFF_STORE, mailbox, packet);
  }

  /** Only the owner fills its mailbox, so for the owner a yes stays true. */
  public boolean isVacant(Memory memory) {
    return memory.loadInt(Site.HANDOFF_LOAD, mailbox) == EMPTY;
  }

  /** Whether a packet was waiting just now. */
  public boolean hasPacket(Memory memory) {
    return memory.loadInt(Site.HANDOFF_LOAD, mailbox) > 0;
  }

  /** Moves the waiting packet onto the calling thread's stack, and says whether there was one. */
  public boolean takePacket(Memory memory, WorkQueue taker) {
    int packet = memory.loadInt(Site.HANDOFF_LOAD, mailbox);
    if (packet <= 0
        || memory.compareAndExchange(
                Site.HANDOFF_CAS, Site.HANDOFF_LOAD, mailbox, packet, BEING_READ)
            != packet) {
      return false;
    }
    for (int i = 0; i < packet; i++) {
      taker.stack.push(memory.loadInt(Site.PACKET_LOAD, entry(i)));
    }
    memory.storeInt(Site.HANDOFF_STORE, mailbox, EMPTY);
    return true;
  }

  /** Moves everything to another queue, with the world stopped. */
  public void moveTo(Memory memory, WorkQueue other) {
    takePacket(memory, other);
    stack.moveTo(other.stack);
  }

  private long entry(int index) {
    return mailbox + Integer.BYTES + (long) index * Refs.BYTES;
  }
}
