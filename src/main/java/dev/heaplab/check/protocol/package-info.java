/**
 * Checks and minimises a barrier's orderings. Nothing here names an engine class: the scenarios and
 * the engine that they run live behind {@link dev.heaplab.check.protocol.EngineLoader}.
 */
@NullMarked
package dev.heaplab.check.protocol;

import org.jspecify.annotations.NullMarked;
