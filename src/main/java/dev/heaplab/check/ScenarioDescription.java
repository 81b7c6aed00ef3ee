package dev.heaplab.check;

import java.util.List;

/**
 * A race that the checker stages.
 *
 * @param barriers the barriers that it applies to
 * @param bounds the heap and the work that it is limited to
 */
public record ScenarioDescription(
    String name, String description, List<String> barriers, List<String> threads, String bounds) {}
