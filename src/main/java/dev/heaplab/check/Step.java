package dev.heaplab.check;

import org.jspecify.annotations.Nullable;

/**
 * One operation in a violation.
 *
 * @param index its number, counting from 1
 * @param op "load", "store", "cas", "exchange", "fetch_add" and its like, or "fence"
 * @param site null in a litmus program
 * @param location what was accessed, such as {@code a.slot[0]}; null for a fence
 * @param value what a store wrote, or what any other access found
 * @param stored what a read-modify-write wrote; null if a cas failed
 * @param saw the step whose store was read, which on Arm may be a later one; 0 for the initial
 *     value
 * @param missed an earlier step whose newer store this load did not see
 * @param overwrittenBy an earlier step whose store reached memory after this one
 * @param line with {@code column}, where a litmus file asks for it, counting from 1
 * @param source the text of that line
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
    @Nullable Integer overwrittenBy,
    @Nullable Integer line,
    @Nullable Integer column,
    @Nullable String source) {
  public static final int INITIAL_VALUE = 0;
}
