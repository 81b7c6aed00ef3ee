package dev.heaplab.recorder.journal;

import dev.heaplab.recorder.format.Format;
import dev.heaplab.recorder.format.ObjectClass;
import dev.heaplab.recorder.format.RecordedJvm;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What a journal holds beside its samples and looks. The lists are in order of time. */
@SuppressWarnings("EnumOrdinal") // both ends are of one build
public final class Notes {
  /** Leaves room for the few entries into which all later classes fall. */
  private static final int MAX_NAMED = Format.MAX_CLASSES - 16;

  public final Identity identity;

  /** Those that are alike, as one class of several loaders is, are here once. */
  public final List<ObjectClass> classes = new ArrayList<>();

  public final List<FullCollection> fullCollections = new ArrayList<>();
  public final List<Long> explicitCollections = new ArrayList<>();
  public final List<Progress> progress = new ArrayList<>();

  /** By their numbers, the samples that only soft references held. */
  public final BitSet softlyHeld = new BitSet();

  private final Map<ObjectClass, Integer> indexByClass = new HashMap<>();
  private final List<Integer> indexByAgentsIndex = new ArrayList<>();

  Notes(DataInputStream in) throws IOException {
    in.readByte();
    identity =
        new Identity(
            in.readUTF(),
            in.readInt(),
            new RecordedJvm(in.readLong(), in.readInt(), in.readUTF(), in.readLong()));
    try {
      for (int tag = in.read(); tag >= 0; tag = in.read()) {
        read(tag, in);
      }
    } catch (EOFException ignored) {
      // The JVM halted in the middle of a note, which is later than any published sample.
    }
  }

  private void read(int tag, DataInputStream in) throws IOException {
    switch (tag) {
      case Layout.CLASS_NOTE ->
          intern(
              new ObjectClass(
                  in.readUTF(),
                  ObjectClass.Kind.values()[in.readByte()],
                  in.readInt(),
                  in.readInt()));
      case Layout.FULL_COLLECTION_NOTE ->
          fullCollections.add(new FullCollection(in.readLong(), in.readLong()));
      case Layout.EXPLICIT_COLLECTION_NOTE -> explicitCollections.add(in.readLong());
      case Layout.SOFTLY_HELD_NOTE -> softlyHeld.set(Math.toIntExact(in.readLong()));
      case Layout.PROGRESS_NOTE ->
          progress.add(new Progress(in.readLong(), in.readLong(), in.readLong()));
      default -> throw new IOException("the journal is damaged");
    }
  }

  private void intern(ObjectClass described) {
    ObjectClass type = described;
    if (classes.size() >= MAX_NAMED && !indexByClass.containsKey(type)) {
      int unitBytes = type.kind() == ObjectClass.Kind.INSTANCE ? 0 : type.unitBytes();
      type = new ObjectClass("(other classes)", type.kind(), 0, unitBytes);
    }
    int index = indexByClass.computeIfAbsent(type, absent -> classes.size());
    if (index == classes.size()) {
      classes.add(type);
    }
    indexByAgentsIndex.add(index);
  }

  boolean hasClass(int agentsIndex) {
    return agentsIndex < indexByAgentsIndex.size();
  }

  int classIndex(int agentsIndex) {
    return indexByAgentsIndex.get(agentsIndex);
  }
}
