package dev.heaplab.settings;

/** Something that a request can ask for by name. */
public interface Named {
  /** In lower case, with {@code _} between words. */
  String name();
}
