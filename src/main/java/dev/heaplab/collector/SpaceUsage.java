package dev.heaplab.collector;

/**
 * One space at a moment.
 *
 * @param offset where it starts, in bytes from card 0
 * @param usedBytes what cannot be allocated before a collection, fillers and baseline included
 * @param extentBytes how far from its start there are blocks to walk
 */
public record SpaceUsage(
    String name, long offset, long capacityBytes, long usedBytes, long extentBytes) {}
