package dev.heaplab.workload;

import dev.heaplab.heap.Refs;
import dev.heaplab.heap.Roots;
import dev.heaplab.simulation.Mutator;

/** {@link GcBench}, holding on its stack what a JVM's frames would hold. */
final class GcBenchProgram implements Program {
  private static final int LEFT = 0;
  private static final int RIGHT = 1;

  private final Mutator mutator;
  private final GcBench spec;
  private final Roots stack;
  private final Roots statics;
  private final int temp;
  private final int nodeShape;

  GcBenchProgram(Mutator mutator, GcBench spec) {
    this.mutator = mutator;
    this.spec = spec;
    stack = mutator.roots().create(Roots.Kind.STACK);
    statics = mutator.roots().create(Roots.Kind.STATICS);
    temp = statics.push(Refs.NULL);
    nodeShape = mutator.shapes().instance(2, 2L * Integer.BYTES);
  }

  @Override
  public void run() {
    bottomUp(spec.stretchDepth());
    int longLived = statics.push(mutator.allocate(nodeShape));
    topDown(statics.get(longLived), spec.longLivedDepth());
    statics.push(
        mutator.allocate(mutator.shapes().primitiveArray(Double.BYTES, spec.arrayLength())));
    for (int depth = spec.minDepth(); depth <= spec.maxDepth(); depth += 2) {
      mutator.setProgress(depth - spec.minDepth() + 2L, spec.maxDepth() - spec.minDepth() + 4L);
      buildTrees(depth, 2 * treeSize(spec.stretchDepth()) / treeSize(depth));
    }
  }

  private void buildTrees(int depth, long trees) {
    for (long i = 0; i < trees; i++) {
      statics.set(temp, mutator.allocate(nodeShape));
      topDown(statics.get(temp), depth);
      statics.set(temp, Refs.NULL);
    }
    for (long i = 0; i < trees; i++) {
      bottomUp(depth);
    }
  }

  private static long treeSize(int depth) {
    return (1L << (depth + 1)) - 1;
  }

  private void topDown(int node, int depth) {
    if (depth == 0) {
      return;
    }
    int frame = stack.push(node);
    int left = mutator.allocate(nodeShape);
    mutator.storeField(stack.get(frame), LEFT, left);
    int right = mutator.allocate(nodeShape);
    mutator.storeField(stack.get(frame), RIGHT, right);
    topDown(mutator.loadField(stack.get(frame), LEFT), depth - 1);
    // The node is dead in its frame during the last call, and so is not a root.
    topDown(mutator.loadField(stack.pop(), RIGHT), depth - 1);
  }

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
