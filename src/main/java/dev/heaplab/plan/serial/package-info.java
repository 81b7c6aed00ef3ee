/**
 * HotSpot's Serial collector: generation scavenging (Ungar, 1984) over eden and two survivors, and
 * a sliding mark-compact of the whole heap. Old grows as objects are promoted, and both generations
 * are resized after a full collection.
 *
 * <p>A young collection copies breadth-first (Cheney, 1970): thread roots, statics, the remembered
 * set in address order, then to-space and the newly promoted objects in turn. That order decides
 * which objects overflow the survivor space, so it is HotSpot's exactly.
 *
 * <p>Departures from HotSpot, none of which changes a count of collections or bytes: the old space
 * lies lowest, slots come first in an instance, statics are roots and not fields of class mirrors,
 * and compaction forwards through a bitmap and not through headers.
 */
@NullMarked
package dev.heaplab.plan.serial;

import org.jspecify.annotations.NullMarked;
