/**
 * What the agent tells the launcher, in temporary files for each JVM. Both ends come from one jar,
 * so the layout has no version.
 */
@NullMarked
package dev.heaplab.recorder.journal;

import org.jspecify.annotations.NullMarked;
