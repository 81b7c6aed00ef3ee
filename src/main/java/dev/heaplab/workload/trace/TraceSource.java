package dev.heaplab.workload.trace;

import dev.heaplab.input.InputBytes;
import dev.heaplab.input.garcosim.TraceParser;

/** An open trace. {@code totalBytes} is its length once decompressed. */
record TraceSource(InputBytes bytes, TraceParser parser, long totalBytes) {}
