/**
 * Reads herd's C litmus files: a name, an initial state, threads in a small part of C, and a
 * condition. The meaning of each construct is herd7's.
 *
 * <p>One pass turns the text into register code. Nesting and every count are bounded, so that any
 * text is either read or refused, quickly, with its line and column.
 */
@NullMarked
package dev.heaplab.check.herd;

import org.jspecify.annotations.NullMarked;
