package dev.heaplab.workload.script;

import dev.heaplab.heap.stats.CollectionKind;
import dev.heaplab.settings.ByteSize;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One step of a {@link Script}, which checks the fields, since it knows each op's position. */
public sealed interface ScriptOp {
  /** By the value of {@code op}. */
  Map<String, Class<? extends ScriptOp>> TYPES =
      Map.of(
          "alloc", Alloc.class,
          "store", Store.class,
          "load", Load.class,
          "drop", Drop.class,
          "collect", Collect.class,
          "start_marking", StartMarking.class,
          "mark_step", MarkStep.class,
          "finish_marking", FinishMarking.class,
          "inspect", Inspect.class);

  /**
   * Makes {@code id} a root for a new object. {@code bytes} is by default the least that holds
   * {@code refs}.
   */
  record Alloc(@Nullable String id, Integer refs, @ByteSize @Nullable Long bytes)
      implements ScriptOp {
    public Alloc(@Nullable String id, @Nullable Integer refs, @Nullable Long bytes) {
      this.id = id;
      this.refs = Objects.requireNonNullElse(refs, 0);
      this.bytes = bytes;
    }
  }

  /** {@code object.slot = value}. */
  record Store(@Nullable String object, @Nullable Integer slot, @Nullable String value)
      implements ScriptOp {}

  /** {@code id = object.slot}. */
  record Load(@Nullable String object, @Nullable Integer slot, @Nullable String id)
      implements ScriptOp {}

  /** Removes a root. */
  record Drop(@Nullable String id) implements ScriptOp {}

  /** A whole collection, by default a full one. */
  record Collect(CollectionKind kind) implements ScriptOp {
    public Collect(@Nullable CollectionKind kind) {
      this.kind = Objects.requireNonNullElse(kind, CollectionKind.FULL);
    }
  }

  /** Opens a concurrent cycle, by default a full one, and greys the roots. */
  record StartMarking(CollectionKind kind) implements ScriptOp {
    public StartMarking(@Nullable CollectionKind kind) {
      this.kind = Objects.requireNonNullElse(kind, CollectionKind.FULL);
    }
  }

  /** Scans one grey object. */
  record MarkStep() implements ScriptOp {}

  /** Finishes the open cycle, and sweeps. */
  record FinishMarking() implements ScriptOp {}

  /** Reports every root's object. */
  record Inspect() implements ScriptOp {}
}
