package dev.heaplab.recorder.journal;

/**
 * A full collection during the recording.
 *
 * @param explicit whether the program asked for it
 */
public record FullCollection(long clock, long liveBytes, boolean explicit) {}
