/** The command: starts the program, watches it, and writes the recording when it ends. */
@NullMarked
package dev.heaplab.recorder.launcher;

import org.jspecify.annotations.NullMarked;
