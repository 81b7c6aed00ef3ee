package dev.heaplab.workload.programs;

import dev.heaplab.heap.object.Refs;
import dev.heaplab.heap.object.Roots;
import dev.heaplab.runtime.Mutator;
import dev.heaplab.workload.MutatorProgram;

/** {@link GcBench}. */
final class GcBenchProgram implements MutatorProgram<GcBench> {
  private static final int LEFT = 0;
  private static final int RIGHT = 1;

  private final Mutator mutator;
  private final Roots stack;
  private final int nodeShape;

  GcBenchProgram(Mutator mutator) {
    this.mutator = mutator;
    stack = mutator.roots().create(Roots.Kind.STACK);
    nodeShape = mutator.shapes().instance(2, 2L * Integer.BYTES);
  }

  @Override
  public void run(GcBench spec) {
    Roots statics = mutator.roots().create(Roots.Kind.STATICS);
    int temp = statics.add(Refs.NULL);
    int longLived = statics.add(Refs.NULL);
    int array = statics.add(Refs.NULL);

    mutator.storeStatic(statics, temp, bottomUp(spec.stretchDepth()));
    mutator.storeStatic(statics, temp, Refs.NULL);
    mutator.storeStatic(statics, longLived, mutator.allocate(nodeShape));
    topDown(statics.get(longLived), spec.longLivedDepth());
    int arrayShape = mutator.shapes().primitiveArray(Double.BYTES, spec.arrayLength());
    mutator.storeStatic(statics, array, mutator.allocate(arrayShape));
    for (int depth = spec.minDepth(); depth <= spec.maxDepth(); depth += 2) {
      mutator.setProgress(depth - spec.minDepth() + 2L, spec.maxDepth() - spec.minDepth() + 4L);
      long trees = 2 * treeSize(spec.stretchDepth()) / treeSize(depth);
      for (long i = 0; i < trees; i++) {
        mutator.storeStatic(statics, temp, mutator.allocate(nodeShape));
        topDown(statics.get(temp), depth);
        mutator.storeStatic(statics, temp, Refs.NULL);
      }
      for (long i = 0; i < trees; i++) {
        mutator.storeStatic(statics, temp, bottomUp(depth));
        mutator.storeStatic(statics, temp, Refs.NULL);
      }
    }
  }

  private static long treeSize(int depth) {
    return (1L << (depth + 1)) - 1;
  }

  private void topDown(int node, int depth) {
    if (depth == 0) {
      return;
    }
    stack.push(node);
    int left = mutator.allocate(nodeShape);
    mutator.storeField(stack.top(), LEFT, left);
    int right = mutator.allocate(nodeShape);
    mutator.storeField(stack.top(), RIGHT, right);
    topDown(mutator.loadField(stack.top(), LEFT), depth - 1);
    // The node is dead in its frame during the last call, and so is no longer a root.
    topDown(mutator.loadField(stack.pop(), RIGHT), depth - 1);
  }

  /** Allocates both subtrees before their parent. */
  private int bottomUp(int depth) {
    if (depth == 0) {
      return mutator.allocate(nodeShape);
    }
    stack.push(bottomUp(depth - 1));
    stack.push(bottomUp(depth - 1));
    int node = mutator.allocate(nodeShape);
    int right = stack.pop();
    mutator.storeField(node, LEFT, stack.pop());
    mutator.storeField(node, RIGHT, right);
    return node;
  }
}
