package dev.heaplab.recorder.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heaplab.recorder.format.RecordingReader.Event;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class FormatTest {
  private static final Header HEADER = new Header(25, Ending.LIMIT, 1 << 20, 1L << 40, 3);

  private static final RecordedJvm JVM = new RecordedJvm(8L << 30, 4, "-Xmx1g", 21 << 20);

  private static Stores stores(int... all) {
    Stores stores = new Stores();
    Arrays.stream(all).forEach(stores::add);
    return stores;
  }

  private static byte[] example() throws IOException {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    RecordingWriter out = new RecordingWriter(file);
    out.header(HEADER);
    out.jvm(JVM);
    int node = out.define(new ObjectClass("a.Knoten€", ObjectClass.Kind.INSTANCE, 2, 20));
    int longs = out.define(new ObjectClass("long[]", ObjectClass.Kind.PRIMITIVE_ARRAY, 0, 8));
    out.interval(16 << 10);
    out.sample(node, 20, Fate.NEVER, 0);
    out.start();
    out.window(16);
    out.correct(500_000, 1536);
    out.watched(stores(Store.of(15, 0, Store.young(3 << 20))));
    out.sample(node, 20, Fate.WITH_STRUCTURE, 1_000_000);
    out.stores(0, 2, stores(Store.of(1, 127, Store.FAR), Store.of(2, 32, Store.DROPS_YOUNG)));
    out.progress(1500, 9 << 20);
    out.sample(longs, 16 + (8L << 30), Fate.AT_ONCE, 0);
    out.explicitCollection();
    out.newChain();
    out.newList();
    out.interval(32 << 10);
    out.sample(longs, 32 << 10, Fate.TIMED, 1L << 41);
    out.dirtyCards(70);
    out.oldToYoung(node, 9);
    out.end();
    return file.toByteArray();
  }

  private static List<String> read(byte[] file) throws IOException {
    RecordingReader in = new RecordingReader(new ByteArrayInputStream(file));
    List<String> lines = new ArrayList<>(List.of(in.header().toString()));
    for (Event event = in.next(); event != Event.END; event = in.next()) {
      lines.add(
          event != Event.SAMPLE
              ? event.name()
              : "%s %d at %d weighs %d %s %d"
                  .formatted(
                      in.objectClass().name(),
                      in.sizeBytes(),
                      in.birth(),
                      in.weight(),
                      in.fate(),
                      in.fate().hasLifetime() ? in.death() : 0));
    }
    return lines;
  }

  @Test
  void whatIsWrittenIsRead() throws IOException {
    assertThat(read(example()))
        .containsExactly(
            HEADER.toString(),
            "a.Knoten€ 20 at 0 weighs 16396 NEVER 0",
            "START",
            "a.Knoten€ 20 at 0 weighs 16396 WITH_STRUCTURE 999424",
            "STORES",
            "PROGRESS",
            "long[] 8589934608 at 16396 weighs 8589934608 AT_ONCE 0",
            "EXPLICIT_COLLECTION",
            "NEW_CHAIN",
            "NEW_LIST",
            "long[] 32768 at 8589951004 weighs 51838 TIMED 2199023255552");
  }

  @Test
  void theJvmItsTimeAndItsStoresAreRead() throws IOException {
    RecordingReader in = new RecordingReader(new ByteArrayInputStream(example()));
    while (in.next() != Event.START) {
      assertThat(in.isWatched()).isFalse();
    }
    assertThat(in.jvm()).isEqualTo(JVM);

    assertThat(in.next()).isEqualTo(Event.SAMPLE);
    assertThat(in.isWatched()).isTrue();
    assertThat(in.liveWeight()).isEqualTo(16396 * 3 / 2);
    assertThat(Store.block(in.stores().get(0))).isEqualTo(15);
    assertThat(Store.ageBytes(Store.value(in.stores().get(0)))).isEqualTo(3 << 20);

    assertThat(in.next()).isEqualTo(Event.STORES);
    assertThat(List.of(in.watchedSample(), (long) in.part())).containsExactly(0L, 2L);
    assertThat(Store.place(in.stores().get(0))).isEqualTo(3);
    assertThat(Store.value(in.stores().get(1))).isEqualTo(Store.DROPS_YOUNG);

    assertThat(in.next()).isEqualTo(Event.PROGRESS);
    assertThat(List.of(in.mutatorMicros(), in.metaspaceBytes())).containsExactly(1500L, 9L << 20);

    while (in.next() != Event.END) {
      assertThat(in.liveWeight()).as("a large object stands for itself").isEqualTo(in.weight());
    }
    assertThat(in.dirtyCards()).isEqualTo(70);
    assertThat(in.oldToYoungStores()).isEqualTo(Map.of("a.Knoten€", 9L));
  }

  @Test
  void codesKeepTheirMeaning() {
    assertThat(Arrays.toString(Fate.values()))
        .isEqualTo("[AT_ONCE, TIMED, WITH_STRUCTURE, IN_CHAIN, AFTER_COLLECTION, NEVER, IN_LIST]");
    assertThat(Fate.values()).hasSize(Format.FATES);
    assertThat(Arrays.toString(Ending.values())).isEqualTo("[EXIT, LIMIT, HALT]");
    assertThat(Arrays.toString(ObjectClass.Kind.values()))
        .isEqualTo("[INSTANCE, PRIMITIVE_ARRAY, REFERENCE_ARRAY]");
  }

  @Test
  void everyPrefixIsCutShort() throws IOException {
    byte[] file = example();
    for (int length = 0; length < file.length; length++) {
      byte[] prefix = Arrays.copyOf(file, length);
      assertThatThrownBy(() -> read(prefix))
          .hasMessageStartingWith("offset " + length + ": the recording is cut short");
    }
  }

  @Test
  void everyFlippedBitIsNoticed() throws IOException {
    for (int bit = 0; bit < example().length * Byte.SIZE; bit++) {
      byte[] file = example();
      file[bit / Byte.SIZE] ^= (byte) (1 << (bit % Byte.SIZE));
      assertThatThrownBy(() -> read(file)).isInstanceOf(MalformedRecordingException.class);
    }
  }

  @Test
  void aLaterVersionAndBytesAfterTheEndAreNamed() throws IOException {
    byte[] later = example();
    later[Format.magic().length] = 3;
    assertThatThrownBy(() -> read(later)).hasMessageContaining("has format 3");
    byte[] longer = Arrays.copyOf(example(), example().length + 1);
    assertThatThrownBy(() -> read(longer)).hasMessageContaining("more bytes follow");
  }
}
