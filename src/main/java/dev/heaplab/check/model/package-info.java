/**
 * Enumerates the executions that a memory model allows, as execution graphs.
 *
 * <p>A graph holds each thread's events in program order (po), the store that each load reads from
 * (rf), and a coherence order (co) of the stores to each location. A load is from-read (fr) before
 * the stores that overwrite what it read; extended coherence (eco) is any path of rf, co and fr.
 *
 * <p>The models sc, tso and rc11 forbid cycles of po and rf, and allow every prefix of a graph they
 * allow. So graphs can be grown one event at a time, each load reading a store that is already
 * there, and abandoned at the first event that the model forbids.
 *
 * <p>Arm allows such cycles, so {@code ArmExplorer} lets threads run ahead of their loads. Its
 * rules are those of {@code aarch64.cat}, cut down to what the mapping from C11 can emit.
 *
 * <p>The other definitions are those of Lahav, Vafeiadis, Kang, Hur and Dreyer, "Repairing
 * Sequential Consistency in C/C++11" (PLDI 2017), as herd7's {@code rc11.cat} states them.
 */
@NullMarked
package dev.heaplab.check.model;

import org.jspecify.annotations.NullMarked;
