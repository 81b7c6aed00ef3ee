package dev.heaplab.heap.object;

/** What a block is. The first three are stored in shapes by position. */
public enum BlockKind {
  INSTANCE,
  PRIMITIVE_ARRAY,
  REFERENCE_ARRAY,
  /** Free space, or a filler that keeps a space parsable. */
  FREE
}
