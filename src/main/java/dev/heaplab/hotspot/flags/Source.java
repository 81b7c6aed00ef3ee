package dev.heaplab.hotspot.flags;

/**
 * An unbroken run of options in pasted text: a command's, or one value of a variable or property.
 *
 * @param start the place of its first word, which tells it from any other
 * @param name the variable or property, or empty
 * @param service counts the containers of a Compose or Kubernetes file
 * @param placed whether the text says where the JVM gets it: in a command, or in its own variables
 * @param appends whether it adds to the variable's earlier value
 * @param conditional whether it is under an {@code if}
 */
record Source(
    int start, String name, int service, boolean placed, boolean appends, boolean conditional) {

  /** Whether a JVM gets one or the other, and not both. */
  boolean isRivalOf(Source other) {
    if (start == other.start) {
      return false;
    }
    boolean reassigns =
        !name.isEmpty() && name.equals(other.name) && !(start > other.start ? this : other).appends;
    return service != other.service || reassigns || (isProperty() && other.isProperty());
  }

  /** Such as {@code spark.driver.extraJavaOptions}: each is for a JVM of its own. */
  private boolean isProperty() {
    return name.contains(".");
  }

  /** Whether the text settles that this one's options are read after the other's. */
  boolean overrides(Source other) {
    if (start == other.start) {
      return true;
    }
    if (conditional || isRivalOf(other)) {
      return false;
    }
    boolean sameVariable = !name.isEmpty() && name.equals(other.name);
    return sameVariable
        || (placed && other.placed)
        || CommandLine.isReadByJvm(name)
        || CommandLine.isReadByJvm(other.name);
  }

  String where() {
    return name.isEmpty() ? "" : " in " + name;
  }
}
