/** Answers about a stopped heap: a census, a map, and pages of cards and objects. */
@NullMarked
package dev.heaplab.runtime.inspect;

import org.jspecify.annotations.NullMarked;
