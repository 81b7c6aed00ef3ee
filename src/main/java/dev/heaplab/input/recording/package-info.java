/** Recordings as uploads. The format itself is in {@link dev.heaplab.recorder.format}. */
@NullMarked
package dev.heaplab.input.recording;

import org.jspecify.annotations.NullMarked;
