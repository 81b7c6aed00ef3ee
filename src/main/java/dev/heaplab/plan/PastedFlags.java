package dev.heaplab.plan;

import java.util.List;

/**
 * What became of a request's {@code jvmFlags}.
 *
 * @param used the options that shaped the heap
 * @param unused all others
 * @param besides the options that reach the JVM and that {@link HeapConfig#jvmFlags} would not
 *     replace, such as {@code -Xss} and properties
 */
public record PastedFlags(
    String text, List<String> used, List<String> unused, List<String> besides) {
  /** The fields that only an echo has. */
  static final List<String> ANSWERS = List.of("jvmFlagsUsed", "jvmFlagsUnused");
}
