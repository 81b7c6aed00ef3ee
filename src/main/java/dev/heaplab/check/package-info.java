/**
 * The ordering checker. {@link dev.heaplab.check.Checker} is the way in; the records beside it are
 * its requests and results, with the API's field names.
 *
 * <p>{@code model} enumerates the executions of a small program, {@code litmus} supplies programs
 * that users write, {@code herd} reads them from files, and {@code scenario} supplies programs made
 * of the engine's own classes. {@code minimize} serves both kinds.
 */
@NullMarked
package dev.heaplab.check;

import org.jspecify.annotations.NullMarked;
