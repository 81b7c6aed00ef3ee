package dev.heaplab.service.sweeps;

import org.jspecify.annotations.Nullable;

/**
 * The pauses of a ranking's best point, beside those of the flags that the sweep was given.
 *
 * @param pricedBy {@code log}, or {@code usual} prices for want of one; null with no prediction
 * @param withheld why its flags are not offered
 */
record Winner(
    long fullCollections,
    @Nullable Double pauseMillis,
    @Nullable Long givenFullCollections,
    @Nullable Double givenPauseMillis,
    @Nullable String pricedBy,
    @Nullable String withheld) {}
