package dev.heaplab.heap.memory;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicLong;

/**
 * A zeroed, bounds-checked block of off-heap memory with plain accesses. As a {@link Memory} it
 * ignores the sites, which is right whenever one participant runs at a time.
 *
 * <p>Every access is checked against this block and then made through one constant segment, whose
 * own checks the JIT folds away (docs/performance.md). The owner must stop its threads before it
 * closes the block; an access after that fails the bounds check.
 */
public final class NativeMemory implements Memory, AutoCloseable {
  @SuppressWarnings("restricted")
  static final MemorySegment ADDRESS_SPACE = MemorySegment.NULL.reinterpret(Long.MAX_VALUE);

  private static final VarHandle BYTE = ValueLayout.JAVA_BYTE.varHandle();
  private static final VarHandle INT =
      ValueLayout.JAVA_INT_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN).varHandle();
  private static final VarHandle LONG =
      ValueLayout.JAVA_LONG_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN).varHandle();

  /** Shifting a base and a size back shows the JIT that they end within {@link #ADDRESS_SPACE}. */
  private static final int SHIFT = 4;

  private static final int ALIGNMENT_BYTES = 64;
  private static final long LEAST_HUGE_BYTES = 16 << 20;
  private static final int LEAST_PAGE_BYTES = 4096;
  private static final int SHORT_COPY_BYTES = 120;
  private static final int NEAR_BYTES = 16;
  private static final int NEAR_WORDS = 8;
  private static final MemorySegment ZEROS =
      Arena.global().allocate(4096, ALIGNMENT_BYTES).asReadOnly();
  private static final MemorySegment ONES =
      Arena.global().allocate(4096, ALIGNMENT_BYTES).fill((byte) 0xFF).asReadOnly();
  private static final SpareBlocks SPARES = new SpareBlocks(2 * LEAST_HUGE_BYTES, ALIGNMENT_BYTES);
  private static final AtomicLong BYTES_IN_USE = new AtomicLong();

  private final Arena arena = Arena.ofShared();
  private final MemorySegment segment;
  private final Orderings orderings;
  private final long shiftedBase;
  private final boolean sparse;
  private final long firstResidentBytes;
  private long residentBytes;
  private long shiftedSize;
  private Runnable onClose = () -> {};
  private volatile boolean abandoned;
  private volatile boolean cutShort;

  public NativeMemory(long sizeBytes) {
    this(sizeBytes, Orderings.DEFAULTS);
  }

  public NativeMemory(long sizeBytes, Orderings orderings) {
    this(sizeBytes, sizeBytes, false, orderings);
  }

  /**
   * A block that is only address space until it is written, where the system allows that. At first,
   * {@code residentBytes} of it count as used.
   */
  public static NativeMemory sparse(long sizeBytes, long residentBytes, Orderings orderings) {
    return new NativeMemory(sizeBytes, residentBytes, canBeSparse(), orderings);
  }

  private NativeMemory(long sizeBytes, long residentBytes, boolean sparse, Orderings orderings) {
    this.orderings = orderings;
    this.sparse = sparse;
    // With spare bytes at the end, checking an access's address keeps all of it in the block.
    MemorySegment block = allocate(sizeBytes + NEAR_BYTES + Long.BYTES, residentBytes == sizeBytes);
    this.segment = block.asSlice(0, sizeBytes);
    this.shiftedBase = block.address() << SHIFT;
    this.shiftedSize = sizeBytes << SHIFT;
    firstResidentBytes = residentBytes;
    this.residentBytes = residentBytes;
    BYTES_IN_USE.addAndGet(residentBytes);
  }

  private MemorySegment allocate(long bytes, boolean mayAllBeUsed) {
    if (!mayAllBeUsed || bytes < LEAST_HUGE_BYTES || !VirtualMemory.AVAILABLE) {
      return sparse ? VirtualMemory.reserve(arena, bytes) : SPARES.allocate(arena, bytes);
    }
    MemorySegment block = VirtualMemory.reserveDense(arena, bytes);
    for (long page = 0; !sparse && page < bytes; page += LEAST_PAGE_BYTES) {
      block.set(ValueLayout.JAVA_BYTE, page, (byte) 0);
    }
    return block;
  }

  /** Whether a block can be larger than its resident part on this system. */
  public static boolean canBeSparse() {
    return VirtualMemory.AVAILABLE;
  }

  /**
   * Says how much of a sparse block is about to be in use. What that is above its first share is
   * borrowed from this thread's {@link Workspace}, which may refuse.
   */
  public void use(long bytes) {
    long wanted = Math.clamp(bytes, firstResidentBytes, sizeBytes());
    Workspace.keepInHeap(wanted - firstResidentBytes);
    BYTES_IN_USE.addAndGet(wanted - residentBytes);
    residentBytes = wanted;
  }

  /** Lets go of a range whose contents nobody needs. */
  public void discard(long from, long to) {
    if (sparse) {
      VirtualMemory.discard(segment, from, to);
    }
  }

  /** What all open blocks in this process use. */
  public static long bytesInUse() {
    return BYTES_IN_USE.get();
  }

  public long sizeBytes() {
    return shiftedSize >>> SHIFT;
  }

  void onClose(Runnable action) {
    onClose = action;
  }

  /** Says whether the contents are given up, so that a collection need not finish with them. */
  public void setAbandoned(boolean givenUp) {
    abandoned = givenUp;
  }

  /** For a long loop that cannot stop and leave the heap sound. It stops if nobody needs that. */
  public void stopIfAbandoned() {
    if (abandoned) {
      cutShort = true;
      throw new CancellationException();
    }
  }

  /** Whether a loop has stopped half way, and left the contents meaningless. */
  public boolean wasCutShort() {
    return cutShort;
  }

  /** The same bytes for threads that race: each access at its site's ordering. */
  public Memory ordered() {
    return new OrderedMemory(this, orderings);
  }

  /** For one loop, which must end before this block can be closed. */
  public View view() {
    return new View(shiftedBase, shiftedSize);
  }

  /**
   * The same checked accesses. The JIT reads a block's fields again after each store, but keeps
   * those of a view that does not escape in registers.
   */
  public static final class View {
    private final long shiftedBase;
    private final long shiftedSize;

    private View(long shiftedBase, long shiftedSize) {
      this.shiftedBase = shiftedBase;
      this.shiftedSize = shiftedSize;
    }

    private long locate(long address) {
      return NativeMemory.locate(shiftedBase, shiftedSize, address);
    }

    public int getInt(long address) {
      return (int) INT.get(ADDRESS_SPACE, locate(address));
    }

    public void putInt(long address, int value) {
      INT.set(ADDRESS_SPACE, locate(address), value);
    }

    public long getLong(long address) {
      return (long) LONG.get(ADDRESS_SPACE, locate(address));
    }

    public void putLong(long address, long value) {
      LONG.set(ADDRESS_SPACE, locate(address), value);
    }

    /** A word under {@value #NEAR_BYTES} bytes past an address, whose bounds check it shares. */
    public long getLong(long address, int offset) {
      return (long)
          LONG.get(ADDRESS_SPACE, locate(address) + Objects.checkIndex(offset, NEAR_BYTES));
    }

    public void putLong(long address, int offset, long value) {
      LONG.set(ADDRESS_SPACE, locate(address) + Objects.checkIndex(offset, NEAR_BYTES), value);
    }
  }

  long locate(long address) {
    return locate(shiftedBase, shiftedSize, address);
  }

  /** The bounds check. Unlike an {@code if}, this call tells the JIT the range of what passes. */
  private static long locate(long shiftedBase, long shiftedSize, long address) {
    return (shiftedBase >>> SHIFT) + Objects.checkIndex(address, shiftedSize >>> SHIFT);
  }

  public byte getByte(long address) {
    return (byte) BYTE.get(ADDRESS_SPACE, locate(address));
  }

  public void putByte(long address, byte value) {
    BYTE.set(ADDRESS_SPACE, locate(address), value);
  }

  public int getInt(long address) {
    return (int) INT.get(ADDRESS_SPACE, locate(address));
  }

  public void putInt(long address, int value) {
    INT.set(ADDRESS_SPACE, locate(address), value);
  }

  public long getLong(long address) {
    return (long) LONG.get(ADDRESS_SPACE, locate(address));
  }

  public void putLong(long address, long value) {
    LONG.set(ADDRESS_SPACE, locate(address), value);
  }

  public void fill(long from, long to, byte value) {
    segment.asSlice(from, to - from).fill(value);
  }

  /**
   * Quicker than {@link #fill}, whose stub stores a word at a time where the copy's stores vectors.
   */
  public void zero(long from, long to) {
    zero(segment, from, to);
  }

  static void zero(MemorySegment segment, long from, long to) {
    for (long start = from; start < to; start += ZEROS.byteSize()) {
      MemorySegment.copy(ZEROS, 0, segment, start, Math.min(ZEROS.byteSize(), to - start));
    }
  }

  /** Copies within this block; the ranges may overlap. */
  public void copy(long from, long to, long lengthBytes) {
    MemorySegment.copy(segment, from, segment, to, lengthBytes);
  }

  /** For a few words, a loop beats the call. */
  @Override
  public void copyWords(long from, long to, long lengthBytes) {
    if (lengthBytes > SHORT_COPY_BYTES) {
      copy(from, to, lengthBytes);
      return;
    }
    long offset = lengthBytes;
    while (offset != 0) {
      offset -= Long.BYTES;
      putLong(to + offset, getLong(from + offset));
    }
  }

  /** Copies all of a smaller block to the start of this one. */
  void copyFrom(NativeMemory other) {
    segment.copyFrom(other.segment);
  }

  @Override
  public byte loadByte(Site site, long address) {
    return getByte(address);
  }

  @Override
  public void storeByte(Site site, long address, byte value) {
    putByte(address, value);
  }

  @Override
  public int loadInt(Site site, long address) {
    return getInt(address);
  }

  @Override
  public void storeInt(Site site, long address, int value) {
    putInt(address, value);
  }

  @Override
  public int compareAndExchange(Site success, Site failure, long address, int expected, int value) {
    int found = getInt(address);
    if (found == expected) {
      putInt(address, value);
    }
    return found;
  }

  @Override
  public boolean fence(Site site) {
    // Nothing needs ordering, but the fence counts as it would on real threads.
    return orderings.of(site) != Ordering.NOT_ATOMIC;
  }

  /** Compares vectors. A slower search would make small cards look worse than on a real JVM. */
  @Override
  public long skipOnes(Site site, long from, long to) {
    long start = from;
    // Among dirty cards the next is near, and a few words are quicker than the call.
    for (int i = 0; i < NEAR_WORDS && start + Long.BYTES <= to; i++, start += Long.BYTES) {
      long zeros = ~getLong(start);
      if (zeros != 0) {
        return start + Long.numberOfTrailingZeros(zeros) / Byte.SIZE;
      }
    }
    for (; start < to; start += ONES.byteSize()) {
      long length = Math.min(ONES.byteSize(), to - start);
      long offset = MemorySegment.mismatch(segment, start, start + length, ONES, 0, length);
      if (offset >= 0) {
        return start + offset;
      }
    }
    return to;
  }

  @Override
  public void close() {
    if (arena.scope().isAlive()) {
      BYTES_IN_USE.addAndGet(-residentBytes);
      shiftedSize = 0;
      arena.close();
      onClose.run();
    }
  }
}
