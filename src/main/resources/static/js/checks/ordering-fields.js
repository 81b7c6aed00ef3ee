// The access sites whose ordering can be chosen, each with the orderings that LLVM allows there.

import {field} from '../widgets/field.js';

const LOAD = ['not_atomic', 'unordered', 'monotonic', 'acquire', 'seq_cst'];
const STORE = ['not_atomic', 'unordered', 'monotonic', 'release', 'seq_cst'];
const FENCE = ['none', 'acquire', 'release', 'acq_rel', 'seq_cst'];
const CAS = ['monotonic', 'acquire', 'release', 'acq_rel', 'seq_cst'];
const CAS_FAILURE = ['monotonic', 'acquire', 'seq_cst'];

/** The failure ordering that the service derives from each ordering of `markCas`. */
const DERIVED_FAILURE = {monotonic: 'monotonic', release: 'monotonic', acquire: 'acquire', acq_rel: 'acquire', seq_cst: 'seq_cst'};

/** Partners are neighbours, so that two columns put them side by side. */
const SITES = [
  ['referenceStore', STORE, 'release', 'A reference is stored'],
  ['referenceLoad', LOAD, 'acquire', 'A reference is loaded'],
  ['barrierFence', FENCE, 'seq_cst', 'Between store and barrier'],
  ['markerFence', FENCE, 'seq_cst', 'After blackening or cleaning'],
  ['stateStore', STORE, 'monotonic', 'A cell changes its state'],
  ['stateLoad', LOAD, 'monotonic', 'A cell’s state is loaded'],
  ['cardStore', STORE, 'monotonic', 'A card is dirtied or cleaned'],
  ['cardLoad', LOAD, 'monotonic', 'A card is loaded'],
  ['botStore', STORE, 'release', 'A BOT entry is stored'],
  ['botLoad', LOAD, 'acquire', 'A BOT entry is loaded'],
  ['markCas', CAS, 'acq_rel', 'A mark bit is claimed'],
  ['markCasFailure', CAS_FAILURE, 'derived', 'That claim fails'],
];

export function orderingFields() {
  return SITES.map(([site, options, fallback, hint]) => field(`orderings.${site}`, site, 'select', fallback, {
    options,
    hint,
    isImplied: site === 'markCasFailure' ? isDerived : undefined,
  }));
}

function isDerived({orderings}) {
  return orderings?.markCasFailure === DERIVED_FAILURE[orderings?.markCas];
}

/** The `[site, ordering]` pairs of a full set of orderings that are not the defaults. */
export function changedOrderings(orderings) {
  return SITES
    .filter(([site, , fallback]) => (site === 'markCasFailure' ? !isDerived({orderings}) : orderings[site] !== fallback))
    .map(([site]) => [site, orderings[site]]);
}
