package dev.heaplab.check;

import java.util.List;

/**
 * An execution that goes wrong.
 *
 * @param scenario a scenario's name, or {@code litmus}
 * @param kind such as {@code lost_object} or {@code data_race}
 * @param message what went wrong, in a sentence
 * @param threads the names that the steps use, in lane order
 */
public record Violation(
    String scenario, String kind, String message, List<String> threads, List<Step> steps) {}
