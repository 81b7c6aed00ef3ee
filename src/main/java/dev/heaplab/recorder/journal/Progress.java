package dev.heaplab.recorder.journal;

/** See {@link dev.heaplab.recorder.format.RecordingWriter#progress}. */
public record Progress(long clock, long mutatorMicros, long metaspaceBytes) {}
