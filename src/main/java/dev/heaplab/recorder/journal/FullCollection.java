package dev.heaplab.recorder.journal;

/**
 * A full collection during the recording.
 *
 * @param liveBytes what the JVM held after it, without the agent's own
 */
public record FullCollection(long clock, long liveBytes) {}
