package dev.heaplab.workload;

import dev.heaplab.heap.Refs;
import dev.heaplab.heap.Roots;
import dev.heaplab.simulation.Mutator;

/**
 * {@link GcBench}, holding on its stack what a JVM's frames would hold. The recursions are written
 * as loops, because the JIT would spend its inlining budget on unrolling them, and each hot loop
 * comes before the refill, so that the budget reaches it (docs/performance.md).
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

  private int leaves;
  private int parentsDue;

  GcBenchProgram(Mutator mutator, GcBench spec) {
    this.mutator = mutator;
    this.spec = spec;
    stack = mutator.roots().create(Roots.Kind.STACK);
    statics = mutator.roots().create(Roots.Kind.STATICS);
    temp = statics.add(Refs.NULL);
    nodeShape = mutator.shapes().instance(2, 2L * Integer.BYTES);
  }

  @Override
  public void run() {
    bottomUp(spec.stretchDepth());
    int longLived = statics.add(mutator.allocate(nodeShape));
    topDown(statics.get(longLived), spec.longLivedDepth());
    statics.add(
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
  private void topDown(int root, int depth) {
    if (depth > 0) {
      subtreeDepths[stack.push(root)] = depth - 1;
    }
    int right = Refs.NULL;
    while (right == Refs.NULL ? stack.size() > 0 : proceedTopDown(right)) {
      right = mutator.allocate(nodeShape);
      if (mutator.loadField(stack.top(), LEFT) == Refs.NULL) {
        mutator.storeField(stack.top(), LEFT, right);
        right = Refs.NULL;
      }
    }
  }

  /**
   * Gives the innermost frame's node its right child, and goes on while the buffer lasts. Returns
   * whether the tree needs more nodes.
   */
  private boolean proceedTopDown(int allocated) {
    int child = allocated;
    int node = stack.pop();
    int depth = subtreeDepths[stack.size()];
    do {
      mutator.storeField(node, RIGHT, child);
      if (depth > 0) {
        subtreeDepths[stack.push(node)] = --depth;
        node = mutator.loadField(node, LEFT);
      } else if (stack.size() > 0) {
        // A node is dead in its frame during the call for its right subtree, and so is not a root.
        node = mutator.loadField(stack.pop(), RIGHT);
        depth = subtreeDepths[stack.size()];
      } else {
        return false;
      }
      child = mutator.allocateInBuffer(nodeShape);
      if (child == Refs.NULL) {
        break;
      }
      mutator.storeField(node, LEFT, child);
    } while ((child = mutator.allocateInBuffer(nodeShape)) != Refs.NULL);
    subtreeDepths[stack.push(node)] = depth;
    return true;
  }

  /** Allocates both subtrees before their parent. */
  private void bottomUp(int depth) {
    leaves = 0;
    // Stands for the subtree before the first leaf.
    stack.push(Refs.NULL);
    int node = Refs.NULL;
    while (node == Refs.NULL || proceedBottomUp(node, 1 << depth)) {
      node = mutator.allocate(nodeShape);
    }
    stack.pop();
    stack.pop();
  }

  /**
   * Makes a new node a parent or a leaf, and goes on while the buffer lasts. Returns whether the
   * tree needs more nodes.
   */
  private boolean proceedBottomUp(int allocated, int allLeaves) {
    int node = allocated;
    int subtree = stack.pop();
    int made = leaves;
    int due = parentsDue;
    do {
      if (due > 0) {
        due--;
        mutator.storeField(node, LEFT, stack.pop());
        mutator.storeField(node, RIGHT, subtree);
      } else {
        stack.push(subtree);
        // Leaf number n completes one subtree for each zero that n ends in.
        due = Integer.numberOfTrailingZeros(++made);
      }
      subtree = node;
    } while ((made < allLeaves || due > 0)
        && (node = mutator.allocateInBuffer(nodeShape)) != Refs.NULL);
    stack.push(subtree);
    leaves = made;
    parentsDue = due;
    return made < allLeaves || due > 0;
  }
}
