package dev.heaplab.heap.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NativeMemoryTest {
  @Test
  void everyAccessIsBoundsCheckedAlsoAfterClosing() {
    NativeMemory block = new NativeMemory(64);
    for (Memory memory : List.of(block, block.ordered())) {
      assertThatThrownBy(() -> memory.loadByte(Site.CARD_LOAD, 64))
          .isInstanceOf(IndexOutOfBoundsException.class);
      assertThatThrownBy(() -> memory.storeInt(Site.REFERENCE_STORE, -4, 1))
          .isInstanceOf(IndexOutOfBoundsException.class);
    }
    assertThatThrownBy(() -> block.copy(0, 32, 40)).isInstanceOf(IndexOutOfBoundsException.class);
    assertThatThrownBy(() -> block.view().getLong(64, 0))
        .isInstanceOf(IndexOutOfBoundsException.class);
    assertThatThrownBy(() -> block.view().putLong(56, 16, 0))
        .isInstanceOf(IndexOutOfBoundsException.class);
    block.close();
    assertThatThrownBy(() -> block.getLong(0)).isInstanceOf(IndexOutOfBoundsException.class);
  }

  @Test
  void everyLegalOrderingReadsWhatWasWritten() {
    for (Ordering store : Access.STORE.legal()) {
      for (Ordering load : Access.LOAD.legal()) {
        try (NativeMemory block =
            new NativeMemory(
                64, Orderings.DEFAULTS.with(Site.CARD_STORE, store).with(Site.CARD_LOAD, load))) {
          Memory memory = block.ordered();
          block.fill(0, 40, (byte) 0xFF);
          memory.storeByte(Site.CARD_STORE, 29, (byte) 7);
          memory.storeInt(Site.CARD_STORE, 48, 0x01020304);
          assertThat(memory.loadByte(Site.CARD_LOAD, 29)).isEqualTo((byte) 7);
          assertThat(memory.loadInt(Site.CARD_LOAD, 48))
              .isEqualTo(block.getInt(48))
              .isEqualTo(0x01020304);
          for (int from = 0; from < 36; from++) {
            long expected = from <= 29 ? 29 : 36;
            assertThat(memory.skipOnes(Site.CARD_LOAD, from, 36))
                .isEqualTo(block.skipOnes(Site.CARD_LOAD, from, 36))
                .isEqualTo(expected);
          }
        }
      }
    }
  }

  @Test
  void aLongSearchFindsAByteWhereverItIs() {
    int size = 10_000;
    try (NativeMemory block = new NativeMemory(size)) {
      block.fill(0, size, (byte) 0xFF);
      for (int address = 3; address < size; address++) {
        block.putByte(address, (byte) 0);
        assertThat(block.skipOnes(Site.CARD_LOAD, 3, size)).isEqualTo(address);
        assertThat(block.skipOnes(Site.CARD_LOAD, 0, address - 1)).isEqualTo(address - 1);
        block.putByte(address, (byte) 0xFF);
      }
    }
  }

  @Test
  void aListSortsAcrossItsOffHeapPart() {
    int[] values = new Random(1).ints(150_000).toArray();
    IntList list = new IntList();
    IntStream.of(values).forEach(list::push);
    list.sortUnsigned();
    assertThat(
            IntStream.range(0, list.size())
                .mapToLong(i -> Integer.toUnsignedLong(list.get(i)))
                .toArray())
        .isEqualTo(IntStream.of(values).mapToLong(Integer::toUnsignedLong).sorted().toArray());
    list.clear();
  }

  @ParameterizedTest
  @CsvSource({"0, 0", "3, 4", "3, 30", "16, 5", "20, 40", "9, 7"})
  void aListIsAppendedInOrderAcrossTheEndsOfBothPrefixes(int before, int added) {
    IntList target = new IntList(16);
    IntList source = new IntList(8);
    IntStream.range(0, before).forEach(target::push);
    IntStream.range(before, before + added).forEach(source::push);

    source.moveTo(target);

    assertThat(IntStream.range(0, target.size()).map(target::get).toArray())
        .isEqualTo(IntStream.range(0, before + added).toArray());
    assertThat(source.size()).isZero();
    target.clear();
  }

  @Test
  void aBitmapBehavesAsABitSetOfWords() {
    Random random = new Random(2);
    int words = 2000;
    try (NativeMemory memory = new NativeMemory(Bitmap.bytesFor(words * 8))) {
      Bitmap bitmap = new Bitmap(memory, 0);
      BitSet model = new BitSet();
      for (int round = 0; round < 25; round++) {
        int from = random.nextInt(words - 150);
        int to = from + 1 + random.nextInt(round % 2 == 0 ? 3 : 140);
        bitmap.setRange(from * 8, to * 8);
        model.set(from, to);
        for (int word = 0; word < words; word += 7) {
          int next = model.nextSetBit(word);
          assertThat(bitmap.nextSet(word * 8, words * 8)).isEqualTo((next < 0 ? words : next) * 8);
          assertThat(bitmap.nextClear(word * 8, words * 8)).isEqualTo(model.nextClearBit(word) * 8);
          assertThat(bitmap.countBelowInCell(word * 8))
              .isEqualTo(model.get(word & -64, word).cardinality());
        }
      }
    }
  }
}
