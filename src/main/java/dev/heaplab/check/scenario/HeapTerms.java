package dev.heaplab.check.scenario;

import dev.heaplab.check.model.Vocabulary;
import dev.heaplab.heap.BlockOffsetTable;
import dev.heaplab.heap.CardTable;
import dev.heaplab.heap.CellState;
import dev.heaplab.heap.Header;
import dev.heaplab.heap.Heap;
import dev.heaplab.heap.HeapLayout;
import dev.heaplab.heap.MarkBits;
import dev.heaplab.heap.Refs;
import dev.heaplab.heap.Shapes;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.Collectors;

/** Names addresses and values as a person would: "a.slot[0]", "card 3", "state of a". */
final class HeapTerms implements Vocabulary {
  private record Term(String name, IntFunction<String> value) {}

  private final Heap heap;
  private final List<Stage.Actor> actors;
  private final NavigableMap<Long, String> blocks = new TreeMap<>();

  HeapTerms(Heap heap, List<Stage.Actor> actors) {
    this.heap = heap;
    this.actors = actors;
  }

  void name(long block, String name) {
    blocks.put(block, name);
  }

  String block(long address) {
    return blocks.getOrDefault(address, "offset " + HeapLayout.offsetOf(address));
  }

  @Override
  public String thread(int thread) {
    return actors.get(thread).name();
  }

  @Override
  public String location(long address) {
    return term(address).name();
  }

  @Override
  public String value(long address, int value) {
    return term(address).value().apply(value);
  }

  private Term term(long address) {
    HeapLayout layout = heap.layout();
    if (address < layout.cardTableBase()) {
      return inBlock(address);
    }
    if (address < layout.botBase()) {
      return new Term(
          "card " + (address - layout.cardTableBase()),
          value -> value == CardTable.CLEAN ? "clean" : "dirty");
    }
    if (address < layout.markBitsBase()) {
      return new Term("BOT entry " + (address - layout.botBase()), this::botEntry);
    }
    return address < layout.mailbox(0) ? markCell(address) : inMailbox(address);
  }

  private Term inBlock(long address) {
    long start = Objects.requireNonNullElse(blocks.floorKey(address), HeapLayout.START);
    if (address == start + Header.STATE_OFFSET) {
      return new Term("state of " + block(start), value -> CellState.of((byte) value).apiName());
    }
    if (address == start + Header.SHAPE_OFFSET) {
      return new Term("shape of " + block(start), this::shape);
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
    int owner = (int) ((address - layout.mailbox(0)) / (layout.mailbox(1) - layout.mailbox(0)));
    long word = (address - layout.mailbox(owner)) / Integer.BYTES;
    if (word > 0) {
      return new Term("packet[" + (word - 1) + "] of " + thread(owner), this::reference);
    }
    return new Term(
        "mailbox of " + thread(owner),
        count -> count > 0 ? count + " grey" : count == 0 ? "empty" : "being read");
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
