/** The recording file, as docs/recording.md specifies it. Every version must open for ever. */
@NullMarked
package dev.heaplab.recorder.format;

import org.jspecify.annotations.NullMarked;
