/**
 * Replays a recording. Each sample becomes a cluster: as many real objects of its size as it stands
 * for, linked together and held by one root until the sample's death. Java memory is spent on live
 * clusters, never on objects.
 */
@NullMarked
package dev.heaplab.workload.recording;

import org.jspecify.annotations.NullMarked;
