package dev.heaplab.recorder.agent;

import com.sun.management.HotSpotDiagnosticMXBean;
import com.sun.management.ThreadMXBean;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryUsage;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;

/** What the JVM's management beans say of it. The collector is Serial. */
final class Gauges {
  private final ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
  private final @Nullable Method totalAllocated = totalAllocated();
  private final GarbageCollectorMXBean young = collector("Copy");
  private final GarbageCollectorMXBean full = collector("MarkSweepCompact");
  private final MemoryPoolMXBean eden = pool("Eden Space");
  private final MemoryPoolMXBean survivor = pool("Survivor Space");
  private final MemoryPoolMXBean old = pool("Tenured Gen");
  private final MemoryPoolMXBean metaspace = pool("Metaspace");

  /** The value of one of the JVM's flags, or null if it has none of that name. */
  static @Nullable String flag(String name) {
    try {
      return ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
          .getVMOption(name)
          .getValue();
    } catch (IllegalArgumentException e) {
      return null;
    }
  }

  /** It came with JDK 17.0.9. */
  private static @Nullable Method totalAllocated() {
    try {
      return ThreadMXBean.class.getMethod("getTotalThreadAllocatedBytes");
    } catch (NoSuchMethodException e) {
      return null;
    }
  }

  private static GarbageCollectorMXBean collector(String name) {
    for (GarbageCollectorMXBean collector : ManagementFactory.getGarbageCollectorMXBeans()) {
      if (collector.getName().equals(name)) {
        return collector;
      }
    }
    throw new CannotRecordException(
        "a flag that comes after the recorder's chose another collector");
  }

  private static MemoryPoolMXBean pool(String name) {
    for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
      if (pool.getName().equals(name)) {
        return pool;
      }
    }
    throw new CannotRecordException("the JVM has no " + name);
  }

  /** By all threads but the caller, living or not. Negative if the JVM does not tell. */
  long allocatedBytes() {
    try {
      return totalAllocated == null
          ? -1
          : (long) totalAllocated.invoke(threads)
              - Math.max(0, threads.getCurrentThreadAllocatedBytes());
    } catch (ReflectiveOperationException e) {
      return -1;
    }
  }

  long collections() {
    return young.getCollectionCount() + fullCollections();
  }

  long fullCollections() {
    return full.getCollectionCount();
  }

  long fullCollectionMillis() {
    return full.getCollectionTime();
  }

  long edenFreeBytes() {
    MemoryUsage usage = eden.getUsage();
    return usage.getCommitted() - usage.getUsed();
  }

  /** What the last collection left. */
  long keptBytes() {
    return eden.getCollectionUsage().getUsed()
        + survivor.getCollectionUsage().getUsed()
        + old.getUsage().getUsed();
  }

  long metaspaceBytes() {
    return metaspace.getUsage().getCommitted();
  }
}
