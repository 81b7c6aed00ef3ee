package dev.heaplab.recorder.format;

/**
 * The JVM that the program's own command starts.
 *
 * @param memoryBytes of the container, or else of the host
 * @param flags those of the command that shape the heap, as a command line has them
 * @param metaspaceBytes the class metadata that causes the first collection: {@code MetaspaceSize}
 */
public record RecordedJvm(long memoryBytes, int processors, String flags, long metaspaceBytes) {}
