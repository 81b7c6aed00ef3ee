/**
 * The recorder, which is also a jar of its own and so depends on the JDK alone.
 *
 * <ol>
 *   <li>The {@code launcher} starts the program with an agent, on a collector set up for looking.
 *   <li>The {@code agent} samples allocations, and notes in a {@code journal} between which two
 *       collections each sample died.
 *   <li>When the program has ended, {@code lifetimes} places each death within those bounds, and
 *       the result is written in the recording {@code format}.
 * </ol>
 *
 * <p>The jar holds this package as Java 8, so that any JDK can say what is wrong; and the rest as
 * Java 17.
 */
@NullMarked
package dev.heaplab.recorder;

import org.jspecify.annotations.NullMarked;
