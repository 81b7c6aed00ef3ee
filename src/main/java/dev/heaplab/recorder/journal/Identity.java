package dev.heaplab.recorder.journal;

import dev.heaplab.recorder.format.RecordedJvm;

/**
 * Which JVM a journal is of.
 *
 * @param program its main class or jar, to tell the user which was recorded; no recording has it
 */
public record Identity(String program, int jdk, RecordedJvm jvm) {}
