package dev.heaplab.workload;

import dev.heaplab.heap.Refs;
import dev.heaplab.heap.Roots;
import dev.heaplab.simulation.Mutator;

/**
 * {@link GcBench}, holding on its stack what a JVM's frames would hold. The recursions are written
 * as loops, because the JIT would spend its inlining budget on unrolling them
 * (docs/performance.md).
 */
final class GcBenchProgram implements Program {
  private static final int LEFT = 0;
  private static final int RIGHT = 1;

  private final Mutator mutator;
  private final GcBench spec;
  private final Roots stack;
  private final Roots statics;
  private final int temp;
  private final int nodeShape;

  /** For each node on the stack in {@link #topDown}, the depth of its right subtree. */
  private final int[] subtreeDepths = new int[Integer.SIZE];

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

  /** Gives each node both children, and then goes on with the left subtree before the right. */
  private void topDown(int root, int rootDepth) {
    int node = root;
    int depth = rootDepth;
    while (depth > 0 || stack.size() > 0) {
      if (depth == 0) {
        // A node is dead in its frame during the call for its right subtree, and so is not a root.
        node = mutator.loadField(stack.pop(), RIGHT);
        depth = subtreeDepths[stack.size()];
      } else {
        subtreeDepths[stack.push(node)] = --depth;
        int left = mutator.allocate(nodeShape);
        mutator.storeField(stack.top(), LEFT, left);
        int right = mutator.allocate(nodeShape);
        mutator.storeField(stack.top(), RIGHT, right);
        node = mutator.loadField(stack.top(), LEFT);
      }
    }
  }

  /**
   * Allocates both subtrees before their parent: leaf number n completes one for each zero that n
   * ends in.
   */
  private void bottomUp(int depth) {
    for (int leaf = 1; leaf <= 1 << depth; leaf++) {
      stack.push(mutator.allocate(nodeShape));
      for (int number = leaf; number % 2 == 0; number >>= 1) {
        int node = mutator.allocate(nodeShape);
        int right = stack.pop();
        mutator.storeField(node, LEFT, stack.pop());
        mutator.storeField(node, RIGHT, right);
        stack.push(node);
      }
    }
    stack.pop();
  }
}
