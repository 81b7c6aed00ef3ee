package dev.heaplab.service.failure;

import dev.heaplab.service.Scripts;
import java.nio.charset.StandardCharsets;

/** Small jobs that need an input, and so a disk wherever they run. */
final class Points {
  static final byte[] TRACE = "a T0 O1 S32 N1 C1\n+ T0 O1\n".getBytes(StandardCharsets.US_ASCII);

  private Points() {}

  static String sweep(int points, String input) {
    return "{'heap': {'size': '8m'}, 'run': {'workload': {'type': 'trace', 'input': '%s'}}, 'vary': {%s}}"
        .formatted(input, Scripts.seeds(points));
  }
}
