package dev.heaplab.check;

import org.jspecify.annotations.Nullable;

/**
 * One operation in a violation.
 *
 * @param index its number, counting from 1
 * @param op "load", "store", "cas" or "fence"
 * @param site null in a litmus program
 * @param location what was accessed, such as {@code a.slot[0]}; null for a fence
 * @param value what a store wrote, or what a load or cas found
 * @param stored what a cas wrote; null if it failed
 * @param saw the step whose store a load or cas read, or 0 for the initial value
 * @param missed an earlier step whose newer store this load did not see
 * @param overwrittenBy an earlier step whose store reached memory after this one
 */
public record Step(
    int index,
    String thread,
    String op,
    @Nullable String site,
    String ordering,
    @Nullable String location,
    @Nullable String value,
    @Nullable String stored,
    @Nullable Integer saw,
    @Nullable Integer missed,
    @Nullable Integer overwrittenBy) {
  public static final int INITIAL_VALUE = 0;
}
