package dev.heaplab.hotspot;

/** The container or host as a JVM sees it: its memory limit, and its CPU quota rounded up. */
public record Machine(long memoryBytes, int processors) {}
