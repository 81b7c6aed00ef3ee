package dev.heaplab.heap.stats;

/** Why a collection began. */
public enum Cause {
  /** A script, a request or the program's {@code System.gc()} asked for it. */
  REQUESTED,
  /** Class metadata had outgrown its threshold. */
  METADATA,
  /** There was no room for an object. */
  ALLOCATION_FAILURE,
  /** An object was too large to share a region. */
  HUMONGOUS_ALLOCATION,
  /** Marking had found all that it could. */
  MARKING_DONE,
  /** The bytes allowed between concurrent cycles had been allocated. */
  ALLOCATION_BUDGET,
  /** The young collection before it could not promote an object. */
  PROMOTION_FAILURE,
  /** The last attempt before giving up: nothing dead is kept. */
  LAST_RESORT
}
