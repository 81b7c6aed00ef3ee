/**
 * Finds a JVM's options in pasted text, and reads them as HotSpot does.
 *
 * <ol>
 *   <li>{@code Words} splits the text, whatever wraps the options.
 *   <li>{@code CommandLine} decides which options reach the JVM, and in which order.
 *   <li>{@code KnownFlags} refuses those that would stop that JDK from starting.
 *   <li>{@code JvmFlags} gives each flag its last value, and notes which ones a plan asks for.
 *   <li>{@code Doubts} refuses a value that is asked for, if the text does not settle it.
 * </ol>
 */
@NullMarked
package dev.heaplab.hotspot.flags;

import org.jspecify.annotations.NullMarked;
