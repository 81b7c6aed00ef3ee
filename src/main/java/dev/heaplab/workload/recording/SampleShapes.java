package dev.heaplab.workload.recording;

import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.object.Shapes;
import dev.heaplab.recorder.format.Format;
import dev.heaplab.recorder.format.ObjectClass;
import dev.heaplab.recorder.format.Store;

/** The shapes that samples take in a heap, whose headers may differ from the recorded ones. */
final class SampleShapes {
  /** A heap keeps a table of its large shapes, which this keeps short. */
  private static final int SIGNIFICANT_BITS = 13;

  /** As many as a small shape has. */
  private static final int MAX_FIELDS = (1 << 14) - 1;

  private final Shapes shapes;
  private final long headerSaving;

  SampleShapes(Shapes shapes) {
    this.shapes = shapes;
    headerSaving = Format.INSTANCE_HEADER_BYTES - shapes.leastInstanceBytes(0);
  }

  int of(ObjectClass type, long recordedBytes) {
    long sizeBytes = coarsened(recordedBytes);
    long length = (sizeBytes - Format.ARRAY_HEADER_BYTES) / Math.max(1, type.unitBytes());
    return switch (type.kind()) {
      case INSTANCE -> {
        int shape = shapes.instanceOfSize(0, sizeBytes - headerSaving);
        // An instance too large for a small shape is a thread's stack, whose slots are unknown.
        yield Shapes.isSmall(shape)
            ? shapes.instanceOfSize(Math.min(MAX_FIELDS, type.slots()), sizeBytes - headerSaving)
            : shape;
      }
      case PRIMITIVE_ARRAY -> shapes.primitiveArray(type.unitBytes(), length);
      case REFERENCE_ARRAY -> shapes.referenceArray((int) Math.min(Integer.MAX_VALUE, length));
    };
  }

  /** The shape, or one of the same size with a slot to be chained by, if one fits. */
  int linkable(int shape) {
    long sizeBytes = shapes.sizeBytes(shape);
    return shapes.slotCount(shape) == 0 && sizeBytes >= shapes.leastInstanceBytes(1)
        ? shapes.instanceOfSize(1, sizeBytes)
        : shape;
  }

  /**
   * The shape, or one of the same size with just two slots, or two in each block. A window shows
   * the stores into its sample's neighbours too, whatever the sample's own class. Large arrays keep
   * their kind.
   */
  int storable(int shape) {
    long sizeBytes = shapes.sizeBytes(shape);
    if (sizeBytes <= Store.BLOCK_BYTES) {
      int slots = (int) Math.min(2, (sizeBytes - shapes.leastInstanceBytes(0)) / Refs.BYTES);
      return shapes.slotCount(shape) == slots ? shape : shapes.instanceOfSize(slots, sizeBytes);
    }
    return Format.isSmall(sizeBytes)
        ? shapes.referenceArray((int) (sizeBytes - Format.ARRAY_HEADER_BYTES) / Refs.BYTES)
        : shape;
  }

  /** Rounds up, by less than 0.03%, so that no array falls on the other side of a power of two. */
  private static long coarsened(long sizeBytes) {
    long step = Long.highestOneBit(sizeBytes) >> (SIGNIFICANT_BITS - 1);
    return step <= Long.BYTES ? sizeBytes : (sizeBytes + step - 1) & -step;
  }
}
