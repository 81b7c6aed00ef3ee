/**
 * Replays a recording. Each sample becomes a cluster: as many real objects of its size as it stands
 * for, held by one root until the sample's death. Java memory is spent on live clusters, never on
 * objects, and objects that no collection sees are allocated in bulk.
 */
@NullMarked
package dev.heaplab.workload.recording;

import org.jspecify.annotations.NullMarked;
