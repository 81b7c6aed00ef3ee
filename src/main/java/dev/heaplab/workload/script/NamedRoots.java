package dev.heaplab.workload.script;

import com.carrotsearch.hppc.IntObjectHashMap;
import dev.heaplab.object.Refs;
import dev.heaplab.object.Roots;
import dev.heaplab.object.WeakRoots;
import dev.heaplab.runtime.Mutator;
import dev.heaplab.workload.Handles;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A script's ids, which last from one run to the next for as long as the roots are kept. */
final class NamedRoots {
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
