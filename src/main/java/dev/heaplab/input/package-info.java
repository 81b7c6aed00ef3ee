/**
 * Uploaded files. Each format has a package under this one, with an {@link
 * dev.heaplab.input.InputFormat} that recognises, checks and describes its files.
 */
@NullMarked
package dev.heaplab.input;

import org.jspecify.annotations.NullMarked;
