/**
 * Runs inside the recorded program. JVMTI samples allocations, and a JNI weak reference to each
 * sample tells when it has been collected. Both are reached through the foreign-function API.
 */
@NullMarked
package dev.heaplab.recorder.agent;

import org.jspecify.annotations.NullMarked;
