package dev.heaplab.heap.memory;

import static dev.heaplab.heap.memory.NativeMemory.ADDRESS_SPACE;

import java.lang.foreign.ValueLayout;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Executes each access with the {@link VarHandle} mode of its site's ordering. */
final class OrderedMemory implements Memory {
  private static final VarHandle BYTE = ValueLayout.JAVA_BYTE.varHandle();
  private static final VarHandle INT =
      ValueLayout.JAVA_INT.withOrder(ByteOrder.LITTLE_ENDIAN).varHandle();

  private final NativeMemory block;
  private final Orderings orderings;

  OrderedMemory(NativeMemory block, Orderings orderings) {
    this.block = block;
    this.orderings = orderings;
  }

  @Override
  public byte loadByte(Site site, long address) {
    long at = block.locate(address);
    return switch (AccessMode.of(orderings.of(site))) {
      case PLAIN -> (byte) BYTE.get(ADDRESS_SPACE, at);
      case OPAQUE -> (byte) BYTE.getOpaque(ADDRESS_SPACE, at);
      case ONE_WAY -> (byte) BYTE.getAcquire(ADDRESS_SPACE, at);
      case VOLATILE -> (byte) BYTE.getVolatile(ADDRESS_SPACE, at);
    };
  }

  @Override
  public void storeByte(Site site, long address, byte value) {
    long at = block.locate(address);
    switch (AccessMode.of(orderings.of(site))) {
      case PLAIN -> BYTE.set(ADDRESS_SPACE, at, value);
      case OPAQUE -> BYTE.setOpaque(ADDRESS_SPACE, at, value);
      case ONE_WAY -> BYTE.setRelease(ADDRESS_SPACE, at, value);
      case VOLATILE -> BYTE.setVolatile(ADDRESS_SPACE, at, value);
    }
  }

  @Override
  public int loadInt(Site site, long address) {
    long at = block.locate(address);
    return switch (AccessMode.of(orderings.of(site))) {
      case PLAIN -> (int) INT.get(ADDRESS_SPACE, at);
      case OPAQUE -> (int) INT.getOpaque(ADDRESS_SPACE, at);
      case ONE_WAY -> (int) INT.getAcquire(ADDRESS_SPACE, at);
      case VOLATILE -> (int) INT.getVolatile(ADDRESS_SPACE, at);
    };
  }

  @Override
  public void storeInt(Site site, long address, int value) {
    long at = block.locate(address);
    switch (AccessMode.of(orderings.of(site))) {
      case PLAIN -> INT.set(ADDRESS_SPACE, at, value);
      case OPAQUE -> INT.setOpaque(ADDRESS_SPACE, at, value);
      case ONE_WAY -> INT.setRelease(ADDRESS_SPACE, at, value);
      case VOLATILE -> INT.setVolatile(ADDRESS_SPACE, at, value);
    }
  }

  @Override
  public int compareAndExchange(Site success, Site failure, long address, int expected, int value) {
    long at = block.locate(address);
    return switch (ExchangeMode.covering(orderings.of(success), orderings.of(failure))) {
      case ACQUIRE -> (int) INT.compareAndExchangeAcquire(ADDRESS_SPACE, at, expected, value);
      case RELEASE -> (int) INT.compareAndExchangeRelease(ADDRESS_SPACE, at, expected, value);
      case VOLATILE -> (int) INT.compareAndExchange(ADDRESS_SPACE, at, expected, value);
    };
  }

  @Override
  public void copyWords(long from, long to, long lengthBytes) {
    block.copyWords(from, to, lengthBytes);
  }

  @Override
  public boolean fence(Site site) {
    Ordering ordering = orderings.of(site);
    if (ordering == Ordering.SEQ_CST) {
      VarHandle.fullFence();
      return true;
    }
    // A full fence for acq_rel would hide the store-load bugs that it really allows.
    if (ordering.acquires()) {
      VarHandle.acquireFence();
    }
    if (ordering.releases()) {
      VarHandle.releaseFence();
    }
    return ordering != Ordering.NOT_ATOMIC;
  }
}
