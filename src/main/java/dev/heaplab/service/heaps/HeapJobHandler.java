package dev.heaplab.service.heaps;

import dev.heaplab.service.jobs.run.Work;
import tools.jackson.databind.node.ObjectNode;

/** Turns the stored definition of a named heap's job into work. */
public interface HeapJobHandler {
  Work prepare(ObjectNode definition, NamedHeap heap);

  /** Whether the job makes sense only on what earlier jobs left in the heap. */
  boolean needsContents(ObjectNode definition);
}
