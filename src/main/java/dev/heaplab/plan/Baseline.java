package dev.heaplab.plan;

/**
 * A JVM as it is after start-up and one {@code System.gc()}.
 *
 * @param oldBytes permanent data at the bottom of the old space
 * @param promotedBytes the first sample of the promotion average
 */
public record Baseline(long oldBytes, long promotedBytes) {}
