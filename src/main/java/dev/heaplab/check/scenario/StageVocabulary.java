package dev.heaplab.check.scenario;

import dev.heaplab.check.model.Vocabulary;
import dev.heaplab.plan.scenario.HeapTerms;

/** A stage's own names, for the steps of a violation. */
record StageVocabulary(HeapTerms terms) implements Vocabulary {
  @Override
  public String thread(int thread) {
    return terms.thread(thread);
  }

  @Override
  public String location(long address) {
    return terms.location(address);
  }

  @Override
  public String value(long address, int value) {
    return terms.value(address, value);
  }
}
