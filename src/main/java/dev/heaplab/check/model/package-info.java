/**
 * Enumerates the executions that a memory model allows, as execution graphs.
 *
 * <p>A graph holds each thread's events in program order (po), the store that each load reads from
 * (rf), and a coherence order (co) of the stores to each location. A load is from-read (fr) before
 * the stores that overwrite what it read; extended coherence (eco) is any path of rf, co and fr.
 *
 * <p>All three models forbid cycles of po and rf, and allow every prefix of a graph they allow. So
 * graphs can be grown one event at a time, each load reading a store that is already there, and
 * abandoned at the first event that the model forbids.
 *
 * <p>The definitions are those of Lahav, Vafeiadis, Kang, Hur and Dreyer, "Repairing Sequential
 * Consistency in C/C++11" (PLDI 2017), as herd7's {@code rc11.cat} states them.
 */
@NullMarked
package dev.heaplab.check.model;

import org.jspecify.annotations.NullMarked;
