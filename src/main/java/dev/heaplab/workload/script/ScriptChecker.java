package dev.heaplab.workload.script;

import dev.heaplab.heap.object.Shapes;
import dev.heaplab.plan.HeapConfig;
import dev.heaplab.plan.Plan;
import dev.heaplab.plan.Plans;
import dev.heaplab.settings.InvalidSettingException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the mistakes in a script that show without running it, so that they change nothing. */
final class ScriptChecker {
  /** The slot count of an object that was loaded from another. */
  private static final int UNKNOWN = Integer.MAX_VALUE;

  private static final int MAX_ID_LENGTH = 200;

  private final HeapConfig heap;
  private final Shapes shapes;
  private final boolean allIdsKnown;
  private final Map<String, Integer> slotCounts = new HashMap<>();
  private int position;

  /** {@code earlierIds} gives each root's number of slots, or is null if any id may exist. */
  ScriptChecker(HeapConfig heap, @Nullable Map<String, Integer> earlierIds) {
    this.heap = heap;
    shapes = new Shapes(heap.layout().compactHeaders());
    allIdsKnown = earlierIds != null;
    if (earlierIds != null) {
      slotCounts.putAll(earlierIds);
    }
  }

  static String field(int position, String name) {
    return "workload.ops[" + position + "]" + (name.isEmpty() ? "" : "." + name);
  }

  static void requireSlot(int position, String object, int slot, int slotCount) {
    if (slot < 0 || slot >= slotCount) {
      String count = slotCount == UNKNOWN ? "" : " and \"" + object + "\" has " + slotCount;
      throw new InvalidSettingException(
          field(position, "slot"), "is " + slot + ", but slots count from 0" + count);
    }
  }

  void check(List<? extends @Nullable ScriptOp> ops) {
    for (position = 0; position < ops.size(); position++) {
      switch (required("", ops.get(position))) {
        case ScriptOp.Alloc alloc -> checkAlloc(alloc);
        case ScriptOp.Store(String object, Integer slot, String value) -> {
          checkSlot(object, slot);
          if (value != null) {
            slotCount("value", value);
          }
        }
        case ScriptOp.Load(String object, Integer slot, String id) -> {
          checkSlot(object, slot);
          define(id, UNKNOWN);
        }
        case ScriptOp.Drop(String id) -> {
          slotCount("id", id);
          slotCounts.remove(id);
        }
        case ScriptOp.StartMarking _, ScriptOp.MarkStep _, ScriptOp.FinishMarking _ ->
            requireConcurrent();
        case ScriptOp.Collect _, ScriptOp.Inspect _ -> {}
      }
    }
  }

  private void checkAlloc(ScriptOp.Alloc alloc) {
    InvalidSettingException.requireRange(field(position, "refs"), alloc.refs(), 0, UNKNOWN - 1L);
    if (alloc.bytes() != null) {
      InvalidSettingException.requireRange(
          field(position, "bytes"),
          alloc.bytes(),
          shapes.leastInstanceBytes(alloc.refs()),
          Shapes.MAX_OBJECT_BYTES);
    }
    define(alloc.id(), alloc.refs());
  }

  private void define(@Nullable String given, int slotCount) {
    String id = required("id", given);
    if (id.isEmpty() || id.length() > MAX_ID_LENGTH) {
      throw new InvalidSettingException(
          field(position, "id"), "must have from 1 to " + MAX_ID_LENGTH + " characters");
    }
    slotCounts.put(id, slotCount);
  }

  private void checkSlot(@Nullable String object, @Nullable Integer slot) {
    requireSlot(
        position, required("object", object), required("slot", slot), slotCount("object", object));
  }

  private int slotCount(String name, @Nullable String id) {
    Integer count = slotCounts.get(required(name, id));
    if (count == null && allIdsKnown) {
      throw new InvalidSettingException(
          field(position, name),
          "is \""
              + id
              + "\", which is not a root: alloc or load it first, or keep an earlier script's with"
              + " keepRoots");
    }
    return count == null ? UNKNOWN : count;
  }

  private void requireConcurrent() {
    if (!heap.plan().marksConcurrently()) {
      throw new InvalidSettingException(
          field(position, "op"),
          "steps a marker, which needs a collector that marks beside the mutators: "
              + Plans.all().stream()
                  .filter(Plan::marksConcurrently)
                  .map(Plan::name)
                  .collect(Collectors.joining(" or ")));
    }
  }

  private <T> T required(String name, @Nullable T value) {
    if (value == null) {
      throw new InvalidSettingException(field(position, name), "is required");
    }
    return value;
  }
}
