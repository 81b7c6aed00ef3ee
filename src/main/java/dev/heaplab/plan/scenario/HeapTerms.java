package dev.heaplab.plan.scenario;

import dev.heaplab.heap.metadata.BlockOffsetTable;
import dev.heaplab.heap.metadata.CardTable;
import dev.heaplab.heap.metadata.HeapLayout;
import dev.heaplab.heap.metadata.HeapTables;
import dev.heaplab.heap.metadata.MarkBits;
import dev.heaplab.heap.metadata.SideTable;
import dev.heaplab.heap.object.CellState;
import dev.heaplab.heap.object.Header;
import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.object.Shapes;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.Collectors;

/** Names addresses and values as a person would: "a.slot[0]", "card 3", "state of a". */
public final class HeapTerms {
  private record Term(String name, IntFunction<String> value) {}

  private final HeapTables heap;
  private final List<Stage.Actor> actors;
  private final NavigableMap<Long, String> blocks = new TreeMap<>();

  HeapTerms(HeapTables heap, List<Stage.Actor> actors) {
    this.heap = heap;
    this.actors = actors;
  }

  void name(long block, String name) {
    blocks.put(block, name);
  }

  Set<Long> blocks() {
    return blocks.keySet();
  }

  public String block(long address) {
    return blocks.getOrDefault(address, "offset " + Refs.offsetOf(address));
  }

  public String thread(int thread) {
    return actors.get(thread).name();
  }

  public String location(long address) {
    return term(address).name();
  }

  public String value(long address, int value) {
    return term(address).value().apply(value);
  }

  private Term term(long address) {
    HeapLayout layout = heap.layout();
    if (address < layout.base(SideTable.CARDS)) {
      return inBlock(address);
    }
    if (address < layout.base(SideTable.BOT)) {
      return new Term(
          "card " + (address - layout.base(SideTable.CARDS)),
          value ->
              value == CardTable.CLEAN ? "clean" : value == CardTable.DIRTY ? "dirty" : "young");
    }
    if (address < layout.base(SideTable.MARK_BITS)) {
      return new Term("BOT entry " + (address - layout.base(SideTable.BOT)), this::botEntry);
    }
    return address < layout.mailbox(0) ? markCell(address) : inMailbox(address);
  }

  private Term inBlock(long address) {
    long start = Objects.requireNonNullElse(blocks.floorKey(address), Refs.HEAP_START);
    if (address == start + Header.STATE_OFFSET) {
      return new Term("state of " + block(start), this::state);
    }
    if (address == start + Header.SHAPE_OFFSET) {
      return new Term("shape of " + block(start), this::shape);
    }
    if (address < heap.shapes().field(start, 0)) {
      return new Term("padding of " + block(start), Integer::toString);
    }
    long slotIndex = (address - heap.shapes().field(start, 0)) / Refs.BYTES;
    return new Term(block(start) + ".slot[" + slotIndex + "]", this::reference);
  }

  private Term markCell(long address) {
    List<Long> covered =
        blocks.keySet().stream().filter(block -> heap.marks().cell(block) == address).toList();
    IntFunction<String> named =
        bits ->
            covered.stream()
                .filter(block -> (bits & MarkBits.bit(block)) != 0)
                .map(this::block)
                .collect(Collectors.joining(", "));
    if (covered.size() == 1) {
      return new Term("mark of " + named.apply(-1), bits -> bits == 0 ? "clear" : "set");
    }
    return new Term("marks of " + named.apply(-1), bits -> "{" + named.apply(bits) + "}");
  }

  private Term inMailbox(long address) {
    HeapLayout layout = heap.layout();
    int mailbox = (int) ((address - layout.mailbox(0)) / (layout.mailbox(1) - layout.mailbox(0)));
    boolean ofCards = mailbox % 2 == 1;
    String owner = thread(mailbox / 2);
    long word = (address - layout.mailbox(mailbox)) / Integer.BYTES;
    if (word > 0) {
      return new Term(
          "packet[" + (word - 1) + "] of " + owner,
          ofCards ? card -> "card " + card : this::reference);
    }
    return new Term(
        (ofCards ? "card mailbox of " : "mailbox of ") + owner,
        count ->
            count > 0
                ? count + (ofCards ? " dirty" : " grey")
                : count == 0 ? "empty" : "being read");
  }

  private String state(int mark) {
    return Header.isForwarded(mark)
        ? "forwarded to " + reference(Header.forwardee(mark))
        : CellState.of((byte) mark).apiName();
  }

  private String reference(int ref) {
    return ref == Refs.NULL ? "null" : block(Refs.address(ref));
  }

  private String shape(int shape) {
    if (shape == 0) {
      return "no header";
    }
    return heap.shapes().sizeBytes(shape) + (Shapes.isFree(shape) ? " B free" : " B object");
  }

  private String botEntry(int value) {
    int entry = Byte.toUnsignedInt((byte) value);
    int power = heap.bot().power(entry);
    long distance = power < 0 ? entry : BlockOffsetTable.cardsSkipped(power);
    return distance + (power < 0 ? " word" : " card") + (distance == 1 ? "" : "s") + " back";
  }
}
