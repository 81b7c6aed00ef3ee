package dev.heaplab.workload;

import dev.heaplab.memory.InvalidSettingException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an upload holds.
 *
 * @param objects a trace's allocations, or a dump's objects and classes
 * @param lines of a trace
 * @param objectBytes what a dump's objects take with HotSpot's default headers
 * @param compactObjectBytes the same with compact headers
 */
public record InputDescription(
    Kind kind,
    boolean gzip,
    long uncompressedBytes,
    long objects,
    @Nullable Long lines,
    @Nullable Long objectBytes,
    @Nullable Long compactObjectBytes,
    List<String> warnings) {

  /** The formats, named as the workloads that read them. */
  public enum Kind {
    TRACE,
    HEAP_DUMP
  }

  void require(Kind wanted, String name) {
    if (kind != wanted) {
      String is =
          kind == Kind.TRACE
              ? "a trace; its workload type is trace"
              : "a heap dump; its workload type is heap_dump";
      throw new InvalidSettingException("workload.input", "is \"" + name + "\", which is " + is);
    }
  }
}
