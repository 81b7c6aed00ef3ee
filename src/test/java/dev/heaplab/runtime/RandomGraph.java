package dev.heaplab.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.object.Roots;
import dev.heaplab.heap.stats.CollectionKind;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Random;
import java.util.Set;

/**
 * Mutates a random graph on the heap and in Java objects alike, and checks that the two stay the
 * same.
 */
final class RandomGraph {
  private static final int ROOTS = 48;

  private static final class Node {
    final int shape;
    final Node[] slots;

    Node(int shape, int slots) {
      this.shape = shape;
      this.slots = new Node[slots];
    }
  }

  private final Mutator mutator;
  private final Random random;
  private final Roots roots;
  private final Node[] model = new Node[ROOTS];

  RandomGraph(Mutator mutator) {
    this.mutator = mutator;
    random = new Random(mutator.seed());
    roots = mutator.roots().create(Roots.Kind.HANDLES);
    for (int i = 0; i < ROOTS; i++) {
      roots.add(Refs.NULL);
    }
  }

  /** Returns the number of objects that are reachable at the end. */
  int run(int steps) {
    for (int step = 1; step <= steps; step++) {
      mutate(random.nextInt(ROOTS), random.nextInt(ROOTS));
      if (step % 2500 == 0) {
        compare();
        if (random.nextInt(4) == 0) {
          mutator
              .controls()
              .collect(random.nextBoolean() ? CollectionKind.YOUNG : CollectionKind.FULL);
        }
      }
    }
    return compare();
  }

  private void mutate(int a, int b) {
    int choice = random.nextInt(10);
    // The first roots change seldom, so that their objects grow old.
    boolean mayReplace = b >= ROOTS / 4 || model[b] == null || random.nextInt(200) == 0;
    if (choice < 4 && mayReplace) {
      int shape = randomShape();
      roots.set(b, mutator.allocate(shape));
      model[b] = new Node(shape, mutator.shapes().slotCount(shape));
    } else if (model[a] != null && model[a].slots.length > 0) {
      int slot = random.nextInt(model[a].slots.length);
      if (choice == 4 && mayReplace) {
        roots.set(b, mutator.load(roots.get(a), slot));
        model[b] = model[a].slots[slot];
      } else {
        boolean clear = choice < 7;
        mutator.store(roots.get(a), slot, clear ? Refs.NULL : roots.get(b));
        model[a].slots[slot] = clear ? null : model[b];
      }
    }
  }

  private int randomShape() {
    int choice = random.nextInt(1000);
    if (choice == 0) {
      return mutator.shapes().referenceArray(17_000);
    } else if (choice < 30) {
      return mutator.shapes().referenceArray(random.nextInt(600));
    } else if (choice < 60) {
      return mutator.shapes().instance(random.nextInt(400), random.nextInt(64));
    } else if (choice < 160) {
      return mutator.shapes().primitiveArray(1 << random.nextInt(4), random.nextInt(300));
    }
    return mutator.shapes().instance(random.nextInt(4), random.nextInt(3) * 8L);
  }

  private int compare() {
    Map<Node, Integer> refs = new IdentityHashMap<>();
    Set<Integer> taken = new HashSet<>();
    Deque<Node> todo = new ArrayDeque<>();
    for (int i = 0; i < ROOTS; i++) {
      match(model[i], roots.get(i), refs, taken, todo);
    }
    while (!todo.isEmpty()) {
      Node node = todo.pop();
      int ref = refs.get(node);
      assertThat(mutator.shapeOf(ref)).isEqualTo(node.shape);
      for (int slot = 0; slot < node.slots.length; slot++) {
        match(node.slots[slot], mutator.load(ref, slot), refs, taken, todo);
      }
    }
    return refs.size();
  }

  private static void match(
      Node node, int ref, Map<Node, Integer> refs, Set<Integer> taken, Deque<Node> todo) {
    if (node != null && ref != Refs.NULL && !refs.containsKey(node) && taken.add(ref)) {
      refs.put(node, ref);
      todo.push(node);
    } else if (node != null || ref != Refs.NULL) {
      assertThat(ref).as("the heap's edge").isEqualTo(refs.get(node));
    }
  }
}
