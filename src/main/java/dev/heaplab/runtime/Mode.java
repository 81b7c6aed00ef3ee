package dev.heaplab.runtime;

/** The two ways to run the same collector code. */
public enum Mode {
  /** One participant at a time, in an order drawn from the seed. Orderings have no effect. */
  DETERMINISTIC,
  /** A platform thread for each participant, and each shared access at its site's ordering. */
  THREADS
}
