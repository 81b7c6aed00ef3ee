// What a run is, in a few words and as its settings.

import {heapSettings} from '../heaps/heap-summary.js';
import {leaves} from '../shell/paths.js';

export const runTitle = (run) => run.workload?.type ?? `${run.kind} collection`;

/** A one-off run has its heap's settings in place of a name. */
export const heapNameOf = (run) => (typeof run.heap === 'string' ? run.heap : null);

/** A run's settings by the paths that a sweep would vary. A named heap's must be given, or are left out. */
export function runSettings(run, heap = heapNameOf(run) ? {collector: run.collector} : run.heap) {
  const {workload, kind, mode, seed, mutators, markers, verify, keepRoots, timeLimitSeconds, calibration} = run;
  const own = {workload, kind, mode, seed, mutators, markers, verify, keepRoots, timeLimitSeconds, calibration: calibration?.inputs};
  // The collector explains many other differences, so it comes first.
  return new Map([['heap.collector', heap?.collector], ...leaves(own, 'run.'), ...heapSettings(heap)].filter(([, value]) => value !== undefined));
}
