package dev.heaplab.check.model;

/**
 * The loads that an action depends on. Bit n stands for the thread's nth action that reads.
 *
 * @param address its address is computed from them
 * @param data the value that it stores is computed from them
 * @param choice they decide the value that it stores, but perhaps only through a branch
 * @param control some branch before it depends on them
 */
public record Dependencies(long address, long data, long choice, long control) {}
