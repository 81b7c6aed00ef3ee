package dev.heaplab.heap.object;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** All the roots of a heap. */
public final class RootSet {
  private final Map<Roots.Kind, List<Roots>> strong = new EnumMap<>(Roots.Kind.class);
  private final List<WeakRoots> weak = new ArrayList<>();

  public synchronized Roots create(Roots.Kind kind) {
    Roots roots = new Roots(kind);
    strong.computeIfAbsent(kind, _ -> new ArrayList<>()).add(roots);
    return roots;
  }

  public synchronized void addWeak(WeakRoots roots) {
    weak.add(roots);
  }

  public synchronized void removeWeak(WeakRoots roots) {
    weak.remove(roots);
  }

  /** In the order that a collector must visit them. */
  public synchronized List<Roots> strong() {
    return strong.values().stream().flatMap(List::stream).toList();
  }

  /** Those that a collection of young objects alone must visit. */
  public List<Roots> strongForYoung() {
    return strong().stream().filter(roots -> !roots.isSettled()).toList();
  }

  public synchronized void sweepWeak(WeakRoots.Fates fates) {
    weak.forEach(roots -> roots.sweep(fates));
  }

  public synchronized void clear() {
    strong().forEach(Roots::free);
    strong.clear();
    weak.clear();
  }
}
