package dev.heaplab.check;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A check as the user wrote it: either a {@code barrier} or a {@code litmus} program. */
public record CheckRequest(
    @Nullable String model,
    @Nullable String barrier,
    @Nullable Map<String, @Nullable Object> orderings,
    @Nullable String scenario,
    @Nullable Boolean minimize,
    @Nullable Litmus litmus) {}
