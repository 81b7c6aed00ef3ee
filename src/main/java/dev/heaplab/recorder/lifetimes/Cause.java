package dev.heaplab.recorder.lifetimes;

/** What decides when an object is found dead. */
enum Cause {
  /** It dies at some age, and the next collection that could free it does. */
  AGE,
  /** It survives the first collection, at whatever age that comes, and no other. */
  COLLECTION,
  /**
   * It dies at some age, but dead objects in old refer to it, so only a full collection frees it.
   */
  NEPOTISM
}
