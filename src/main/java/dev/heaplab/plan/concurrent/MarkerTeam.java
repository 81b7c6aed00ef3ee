package dev.heaplab.plan.concurrent;

import dev.heaplab.heap.barrier.HeapParts;
import dev.heaplab.heap.metadata.Participant;
import dev.heaplab.heap.metadata.WorkQueue;
import dev.heaplab.heap.object.Refs;
import dev.heaplab.plan.Crew;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/**
 * The markers of one run, and how they find work: their own stack, then anyone's mailbox, then the
 * next stretch of cards. That all are idle is only a hint that marking is over, because the final
 * pause finishes whatever they missed.
 */
final class MarkerTeam {
  private static final int CARDS_PER_CLAIM = 256;

  /** The first pass finds the remembered set, and the second leaves less for the final pause. */
  private static final int CARD_PASSES = 2;

  private static final class Member {
    final Marker marker;
    final CardCleaner cleaner;
    volatile boolean idle = true;

    Member(HeapParts parts, Participant participant) {
      marker = new Marker(parts.heap(), participant);
      cleaner = new CardCleaner(parts.heap(), marker);
    }
  }

  private final HeapParts parts;
  private final List<Member> members;
  private final List<WorkQueue> mailboxes;
  private final AtomicLong nextClaim = new AtomicLong();
  private long cardCount;
  private long claimsPerPass;

  MarkerTeam(HeapParts parts, Crew crew) {
    this.parts = parts;
    members = crew.markers().stream().map(marker -> new Member(parts, marker)).toList();
    mailboxes =
        Stream.concat(
                crew.markers().stream(),
                crew.mutators().stream().map(mutator -> mutator.participant))
            .map(Participant::grey)
            .toList();
  }

  /** Gives the team the collector's grey objects and the cards in use, with the world stopped. */
  void start(long usedCards) {
    cardCount = usedCards;
    claimsPerPass = parts.barrierKind().usesCards() ? Math.ceilDiv(usedCards, CARDS_PER_CLAIM) : 0;
    nextClaim.set(0);
    members.forEach(member -> member.idle = true);
    Member first = members.getFirst();
    parts.self().grey().moveTo(parts.memory(), first.marker.participant().grey());
    first.idle = false;
  }

  /** Has one marker do a little, and says whether it found anything. */
  boolean step(int index, int maxObjects, Pacer pacer) {
    Member member = members.get(index);
    Participant self = member.marker.participant();
    if (self.grey().stack().isEmpty() && !takePacket(member) && !cleanCards(member)) {
      member.idle = true;
      return false;
    }
    int scanned = 0;
    while (scanned < maxObjects && member.marker.scanNext() != Refs.NULL) {
      scanned++;
    }
    if (members.size() > 1) {
      self.grey().share(self.memory(), self.grey().stack().size() / 2);
    }
    pacer.addMarkerWork(member.marker.takeWork());
    return true;
  }

  private boolean takePacket(Member member) {
    Participant self = member.marker.participant();
    for (WorkQueue mailbox : mailboxes) {
      if (mailbox.hasPacket(self.memory())) {
        // Before the packet leaves the mailbox, so that it is never in nobody's hands.
        member.idle = false;
        if (mailbox.takePacket(self.memory(), self.grey())) {
          return true;
        }
      }
    }
    return false;
  }

  private boolean cleanCards(Member member) {
    long claims = CARD_PASSES * claimsPerPass;
    if (nextClaim.get() >= claims) {
      return false;
    }
    member.idle = false;
    long claim = nextClaim.getAndIncrement();
    if (claim < claims) {
      long first = (claim % claimsPerPass) * CARDS_PER_CLAIM;
      member.cleaner.clean(first, Math.min(cardCount, first + CARDS_PER_CLAIM));
    }
    return true;
  }

  boolean allIdle() {
    return members.stream().allMatch(member -> member.idle);
  }
}
