package dev.heaplab.service;

import static dev.heaplab.settings.InvalidSettingException.requireRange;

import com.sun.management.OperatingSystemMXBean;
import dev.heaplab.settings.Sizes;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.core.convert.converter.Converter;
import org.springframework.util.unit.DataSize;

/** The {@code heaplab.*} settings, which docs/operations.md explains. */
@ConfigurationProperties("heaplab")
public record Settings(
    @DefaultValue("server") Role role,
    @DefaultValue("data") String dataDir,
    @Nullable Integer workers,
    @Nullable DataSize memoryBudget,
    @DefaultValue("32g") DataSize diskBudget,
    @DefaultValue("") String apiToken,
    @DefaultValue("false") boolean allowUnauthenticated,
    @DefaultValue List<String> allowedHosts,
    @DefaultValue("") String instanceName,
    @DefaultValue("30s") Duration serverLockWait,
    @DefaultValue Limits limits) {

  /** Metaspace, compiled code, thread stacks and the like. */
  private static final long JVM_OVERHEAD_BYTES = 256L << 20;

  private static final long LEAST_DEFAULT_BUDGET_BYTES = 32L << 20;

  /** What an instance does. */
  public enum Role {
    SERVER,
    WORKER
  }

  /** What one request may ask for, and how much may be waiting. */
  public record Limits(
      @DefaultValue("64") int heaps,
      @DefaultValue("1000") int queueLength,
      @DefaultValue("32") int runThreads,
      @DefaultValue("86400") int runSeconds,
      @DefaultValue("10000") int runRecords,
      @DefaultValue("100000") int runInspections,
      @DefaultValue("32m") DataSize jsonSize,
      @DefaultValue("32") int jsonDepth,
      @DefaultValue("8g") DataSize uploadSize,
      @DefaultValue("16g") DataSize uploadExpandedSize) {
    public Limits {
      requireRange("heaplab.limits.heaps", heaps, 0, Integer.MAX_VALUE);
      requireRange("heaplab.limits.queue-length", queueLength, 1, Integer.MAX_VALUE);
      requireRange("heaplab.limits.run-threads", runThreads, 1, Integer.MAX_VALUE);
      requireRange("heaplab.limits.run-seconds", runSeconds, 1, Integer.MAX_VALUE);
      requireRange("heaplab.limits.run-records", runRecords, 0, Integer.MAX_VALUE);
      requireRange("heaplab.limits.run-inspections", runInspections, 0, Integer.MAX_VALUE);
      requireRange("heaplab.limits.json-size", jsonSize.toBytes(), 1024, 1 << 30);
      requireRange("heaplab.limits.json-depth", jsonDepth, 8, 256);
    }
  }

  public Settings {
    if (workers != null) {
      requireRange("heaplab.workers", workers, 1, 1024);
    }
    // A token read from a file or a Secret often ends in a newline.
    apiToken = apiToken.strip();
  }

  public int workerCount() {
    return workers != null ? workers : Runtime.getRuntime().availableProcessors();
  }

  public long memoryBudgetBytes() {
    if (memoryBudget != null) {
      return memoryBudget.toBytes();
    }
    // In a container this is the container's limit.
    long total =
        ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize();
    long spare = total - Runtime.getRuntime().maxMemory() - JVM_OVERHEAD_BYTES;
    return Math.max(LEAST_DEFAULT_BUDGET_BYTES, Math.min(total / 2, spare));
  }

  @Override
  public String toString() {
    return "Settings[role=" + role + "]"; // never the token
  }

  /** Reads sizes as the JVM, Spring and Kubernetes spell them: 512m, 512MB and 512Mi are equal. */
  static final class SizeConverter implements Converter<String, @Nullable DataSize> {
    @Override
    public @Nullable DataSize convert(String text) {
      return text.isBlank()
          ? null
          : DataSize.ofBytes(
              Sizes.parse("A heaplab size setting", text.strip().replaceFirst("(?i)i?b?$", "")));
    }
  }
}
