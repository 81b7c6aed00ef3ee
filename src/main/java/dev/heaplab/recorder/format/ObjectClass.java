package dev.heaplab.recorder.format;

/**
 * What the samples of one class share.
 *
 * @param slots an instance's reference fields
 * @param unitBytes an array's element size; or an instance's size before padding, which is 0 if the
 *     instances differ in size
 */
public record ObjectClass(String name, Kind kind, int slots, int unitBytes) {
  /** In the order of their codes in the file. */
  public enum Kind {
    INSTANCE,
    PRIMITIVE_ARRAY,
    REFERENCE_ARRAY
  }

  public boolean hasFixedSize() {
    return kind == Kind.INSTANCE && unitBytes != 0;
  }
}
