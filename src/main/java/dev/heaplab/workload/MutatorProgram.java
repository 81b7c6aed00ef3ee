package dev.heaplab.workload;

import dev.heaplab.runtime.Mutator;
import dev.heaplab.runtime.Specializer;
import dev.heaplab.runtime.Workload;

/**
 * One mutator's copy of a workload's loop. It is compiled apart for each kind of run, so the rules
 * of {@link Specializer} apply to it; its constructor takes the mutator.
 *
 * @param <S> what it is told to do
 */
public interface MutatorProgram<S> {
  /** Steps between two reports of progress, and two polls in a loop that may not allocate. */
  int BATCH = 4096;

  void run(S spec);

  @SuppressWarnings("unchecked") // the copy implements what the template does
  static <S> void run(Class<? extends MutatorProgram<S>> template, Mutator mutator, S spec) {
    new Specializer<>(MutatorProgram.class, template, Mutator.class)
        .create(mutator.kind(), mutator)
        .run(spec);
  }

  static <S> Workload of(Class<? extends MutatorProgram<S>> template, S spec) {
    return mutator -> run(template, mutator, spec);
  }
}
