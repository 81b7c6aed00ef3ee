/**
 * Keep string literals out of this class: the JVM would allocate them mid-run, when it compiles a
 * method here.
 */
final class Workloads {
  static final class Node {
    Node left;
    Node right;
    int i;
    int j;
  }

  static final class Entry {
    long key;
    byte[] payload;
  }

  static final class Link {
    Link next;
    byte[] payload;
  }

  static Object temp;
  static Node longLived;
  static double[] array;
  static Entry[] table;
  static Link head;
  static Link tail;
  static Object[] ring;

  /** Loads every class a run needs (class loading allocates) and drops all roots. */
  static void reset() {
    temp = new Object[] {new Node(), new Entry(), new Link(), new Entry[0]};
    temp = null;
    longLived = null;
    array = null;
    table = null;
    head = null;
    tail = null;
    ring = null;
  }

  static void gcbench(
      int stretchDepth, int longLivedDepth, int arrayLength, int minDepth, int maxDepth) {
    temp = bottomUp(stretchDepth);
    temp = null;
    longLived = new Node();
    topDown(longLived, longLivedDepth);
    array = new double[arrayLength];
    for (int i = 0; i < arrayLength / 2; i++) {
      array[i] = 1.0 / (i + 1);
    }
    for (int depth = minDepth; depth <= maxDepth; depth += 2) {
      int trees = 2 * treeSize(stretchDepth) / treeSize(depth);
      for (int i = 0; i < trees; i++) {
        temp = new Node();
        topDown((Node) temp, depth);
        temp = null;
      }
      for (int i = 0; i < trees; i++) {
        temp = bottomUp(depth);
        temp = null;
      }
    }
  }

  static int treeSize(int depth) {
    return (1 << (depth + 1)) - 1;
  }

  static void topDown(Node node, int depth) {
    if (depth == 0) {
      return;
    }
    node.left = new Node();
    node.right = new Node();
    topDown(node.left, depth - 1);
    topDown(node.right, depth - 1);
  }

  /** Allocates both subtrees before their parent. */
  static Node bottomUp(int depth) {
    if (depth == 0) {
      return new Node();
    }
    Node left = bottomUp(depth - 1);
    Node right = bottomUp(depth - 1);
    Node node = new Node();
    node.left = left;
    node.right = right;
    return node;
  }

  /**
   * Each step allocates a payload, then its entry; every storeEvery-th entry goes into a random
   * slot.
   */
  static void cache(int slots, int steps, int payloadBytes, int storeEvery, long seed) {
    table = new Entry[slots];
    long state = seed;
    for (int step = 0; step < steps; step++) {
      byte[] payload = new byte[payloadBytes];
      Entry entry = new Entry();
      entry.key = step;
      entry.payload = payload;
      if (step % storeEvery == 0) {
        state += 0x9E3779B97F4A7C15L;
        table[(int) ((mix(state) >>> 1) % slots)] = entry;
      } else {
        temp = entry;
      }
    }
  }

  /** The SplitMix64 output function. */
  static long mix(long z) {
    z = (z ^ (z >>> 30)) * 0xBF58476D1CE4E5B9L;
    z = (z ^ (z >>> 27)) * 0x94D049BB133111EBL;
    return z ^ (z >>> 31);
  }

  /**
   * Each step appends a payload and its link. Unless unlink is set, a removed link still points at
   * the next.
   */
  static void queue(int capacity, int steps, int payloadBytes, boolean unlink) {
    for (int step = 0; step < steps; step++) {
      byte[] payload = new byte[payloadBytes];
      Link link = new Link();
      link.payload = payload;
      if (tail == null) {
        head = link;
      } else {
        tail.next = link;
      }
      tail = link;
      if (step >= capacity) {
        removeHead(unlink);
      }
    }
  }

  static void removeHead(boolean unlink) {
    Link removed = head;
    head = removed.next;
    if (unlink) {
      removed.next = null;
    }
  }

  /** Each step puts an array of a random size into a ring, and then allocates some nodes. */
  static void buffers(int slots, int steps, int maxBytes, int refEvery, int nodes, long seed) {
    ring = new Object[slots];
    long state = seed;
    for (int step = 0; step < steps; step++) {
      state += 0x9E3779B97F4A7C15L;
      int bytes = 1 + (int) ((mix(state) >>> 1) % maxBytes);
      if (refEvery > 0 && (step + 1) % refEvery == 0) {
        addReferences(step % slots, (bytes + 3) / 4, nodes);
      } else {
        addBytes(step % slots, bytes, nodes);
      }
    }
  }

  static void addBytes(int slot, int length, int nodes) {
    ring[slot] = new byte[length];
    for (int i = 0; i < nodes; i++) {
      temp = new Node();
    }
  }

  static void addReferences(int slot, int length, int nodes) {
    Object[] buffer = new Object[length];
    ring[slot] = buffer;
    for (long i = 0; i < nodes; i++) {
      buffer[(int) (i * length / nodes)] = new Node();
    }
  }
}
