package dev.heaplab.check.model;

/** Puts a program's threads, addresses and values into a reader's terms. */
public interface Vocabulary {
  String thread(int thread);

  String location(long address);

  String value(long address, int value);
}
