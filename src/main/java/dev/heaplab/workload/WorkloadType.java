package dev.heaplab.workload;

import dev.heaplab.settings.Named;
import dev.heaplab.settings.Registry;
import java.util.List;

/**
 * A kind of workload, named as a request's {@code type}. Register it in {@code META-INF/services}.
 */
public abstract class WorkloadType implements Named {
  private final String name;
  private final String summary;
  private final WorkloadSpec defaults;

  /** {@code defaults} has each field's default, or a sample where the field is required. */
  protected WorkloadType(String name, String summary, WorkloadSpec defaults) {
    this.name = name;
    this.summary = summary;
    this.defaults = defaults;
  }

  /** The registered types. */
  public static List<WorkloadType> all() {
    return Registered.TYPES.all();
  }

  /** Apart, because loading the subclasses initialises this class. */
  private static final class Registered {
    static final Registry<WorkloadType> TYPES = new Registry<>(WorkloadType.class);
  }

  @Override
  public final String name() {
    return name;
  }

  public final String summary() {
    return summary;
  }

  public final WorkloadSpec defaults() {
    return defaults;
  }
}
