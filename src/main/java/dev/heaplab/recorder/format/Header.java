package dev.heaplab.recorder.format;

/**
 * What is known of the recorded run as a whole.
 *
 * @param jdk the feature release that the program ran on
 * @param unsampledBytes live before sampling began: the JVM's own objects, and those of agents
 * @param skippedBytes allocated during the warm-up that was left out
 * @param lostSamples that the agent had no memory or stack to note
 */
public record Header(
    int jdk, Ending ending, long unsampledBytes, long skippedBytes, long lostSamples) {}
