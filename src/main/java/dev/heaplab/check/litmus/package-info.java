/**
 * Programs that users write, and the final states that they can reach. Both forms, a list of
 * operations and a file in herd's syntax, become one {@link
 * dev.heaplab.check.litmus.LitmusProgram}: register code without loops.
 */
@NullMarked
package dev.heaplab.check.litmus;

import org.jspecify.annotations.NullMarked;
