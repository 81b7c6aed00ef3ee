package dev.heaplab.workload.script;

import com.carrotsearch.hppc.IntObjectHashMap;
import dev.heaplab.heap.memory.Workspace;
import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.object.Roots;
import dev.heaplab.heap.object.WeakRoots;
import dev.heaplab.runtime.Mutator;
import dev.heaplab.workload.Handles;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A script's ids, which last from one run to the next for as long as the roots are kept. */
final class NamedRoots {
  /** An id with its entries in these maps and in the checker's, without its characters. */
  private static final int NAME_BYTES = 160;

  private final Handles handles;
  private final Map<String, Integer> handleById = new LinkedHashMap<>();

  /**
   * The id that each object was allocated under, to name it in a mark step even once it is dropped.
   */
  private IntObjectHashMap<String> birthNames = new IntObjectHashMap<>();

  private final boolean namesBirths;

  NamedRoots(Mutator mutator) {
    handles = new Handles(mutator.roots().create(Roots.Kind.HANDLES));
    // Only these have mark steps.
    namesBirths = mutator.controls().concurrentMarking().isPresent();
    mutator.roots().addWeak(this::follow);
  }

  private void follow(WeakRoots.Fates fates) {
    IntObjectHashMap<String> survivors = new IntObjectHashMap<>();
    for (var entry : birthNames) {
      survivors.put(fates.fate().applyAsInt(entry.key), entry.value);
    }
    survivors.remove(Refs.NULL);
    birthNames = survivors;
  }

  /** Refuses a script whose names, with those that are here, the Java heap has no room for. */
  void makeRoomFor(List<ScriptOp> ops) {
    Stream<String> added =
        ops.stream()
            .flatMap(
                op ->
                    switch (op) {
                      case ScriptOp.Alloc alloc -> Stream.ofNullable(alloc.id());
                      case ScriptOp.Load load -> Stream.ofNullable(load.id());
                      default -> Stream.empty();
                    });
    long bytes = Stream.concat(ids().stream(), added).mapToLong(NamedRoots::bytesOf).sum();
    for (var born : birthNames) {
      bytes += handleById.containsKey(born.value) ? 2 * Long.BYTES : bytesOf(born.value);
    }
    Workspace.keepOnJavaHeap(bytes, "The script's ids");
  }

  private static long bytesOf(String id) {
    return NAME_BYTES + 2L * id.length();
  }

  /** In the order in which they were made. */
  Set<String> ids() {
    return handleById.keySet();
  }

  int get(@Nullable String id) {
    return id == null ? Refs.NULL : handles.get(Objects.requireNonNull(handleById.get(id)));
  }

  void set(String id, int ref) {
    handles.set(handleById.computeIfAbsent(id, _ -> handles.add(Refs.NULL)), ref);
  }

  void setToNew(String id, int ref) {
    set(id, ref);
    if (namesBirths) {
      birthNames.put(ref, id);
    }
  }

  void drop(String id) {
    handles.release(Objects.requireNonNull(handleById.remove(id)));
  }

  @Nullable String birthName(int ref) {
    return birthNames.get(ref);
  }

  Map<String, Integer> slotCounts(Mutator mutator) {
    Map<String, Integer> counts = new HashMap<>();
    for (String id : ids()) {
      counts.put(
          id, get(id) == Refs.NULL ? 0 : mutator.shapes().slotCount(mutator.shapeOf(get(id))));
    }
    return counts;
  }
}
