package dev.heaplab.recorder.journal;

import dev.heaplab.recorder.format.Stores;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/** What one look at one window found. It is filled again and again. */
public final class Look {
  /** In place of a clock: the references that the sample had when it first survived. */
  public static final long AT_BIRTH = -1;

  public final Stores stores = new Stores();
  public long clock;
  public long sample;
  public int part;
  public int classIndex;
  public int windowBlocks;

  /** The bytes of the heap that the window stands for. */
  public int weight;

  /** The stores of young objects into such as the sample, which those into it stand for. */
  public int oldToYoung;

  void write(DataOutput out) throws IOException {
    out.writeLong(clock);
    out.writeLong(sample);
    out.writeInt(part);
    out.writeInt(classIndex);
    out.writeInt(weight);
    out.writeInt(oldToYoung);
    out.writeByte(windowBlocks);
    out.writeByte(stores.size());
    for (int i = 0; i < stores.size(); i++) {
      out.writeInt(stores.get(i));
    }
  }

  void read(DataInput in) throws IOException {
    clock = in.readLong();
    sample = in.readLong();
    part = in.readInt();
    classIndex = in.readInt();
    weight = in.readInt();
    oldToYoung = in.readInt();
    windowBlocks = in.readByte();
    stores.clear();
    for (int left = in.readByte(); left > 0; left--) {
      stores.add(in.readInt());
    }
  }
}
