package dev.heaplab.workload;

import dev.heaplab.simulation.Mutator;
import dev.heaplab.simulation.Specializer;
import dev.heaplab.simulation.Workload;

/**
 * One mutator's copy of a built-in workload. Its constructor takes the mutator and the spec. It is
 * compiled apart for each kind of run, so the rules of {@link Specializer} apply to it.
 */
interface Program {
  /** Steps between two reports of progress, and two polls in a loop that may not allocate. */
  int BATCH = 4096;

  void run();

  static Workload of(Class<? extends Program> template, WorkloadSpec spec) {
    return (Mutator mutator) ->
        Specializer.create(Program.class, template, mutator.getClass(), mutator, spec).run();
  }
}
