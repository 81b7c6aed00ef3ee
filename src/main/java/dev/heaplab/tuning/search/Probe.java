package dev.heaplab.tuning.search;

import org.jspecify.annotations.Nullable;

/**
 * One replay that a search wants.
 *
 * @param extraLivePercent how much is added to the program's live data
 * @param log the index of the study's log to hold it against
 */
public record Probe(String flags, int extraLivePercent, @Nullable Integer log) {
  static Probe of(String flags) {
    return new Probe(flags, 0, null);
  }
}
