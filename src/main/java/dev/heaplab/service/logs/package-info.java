/** What can be asked of an uploaded GC log: its pauses, and how well a run agrees with it. */
@NullMarked
package dev.heaplab.service.logs;

import org.jspecify.annotations.NullMarked;
