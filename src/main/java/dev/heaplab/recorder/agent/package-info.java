/**
 * Runs inside the recorded program, on a thread of its own. A native {@link
 * dev.heaplab.recorder.agent.Stub} queues JVMTI's samples of allocations, and a JNI weak reference
 * to each tells when it has been collected. Stores are seen in the JVM's own card table.
 *
 * <p>Whatever grows with the program lies outside the Java heap, so that the heap's size after a
 * full collection is the program's live size plus a constant.
 */
@NullMarked
package dev.heaplab.recorder.agent;

import org.jspecify.annotations.NullMarked;
