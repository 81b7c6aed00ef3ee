package dev.heaplab.tuning.ranking;

import java.util.Map;

/**
 * The numbers that a run gave.
 *
 * @param values by their paths among {@link Measures#PATHS}
 * @param ranges of those that are predictions
 */
public record RunFigures(Map<String, Double> values, Map<String, Score.Range> ranges) {}
