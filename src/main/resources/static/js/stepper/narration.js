// Says what a step did, from its script and its result.

import {h} from '../shell/dom.js';
import {count} from '../shell/format.js';
import {stateLabel} from '../widgets/cell-states.js';

export function narrate(run) {
  return [
    h('p', sentence(run)),
    run.result.cells.transitions.map(({from, to, count: times}) =>
      h('span.transition', stateLabel(from), '→', stateLabel(to), times > 1 && `× ${count(times)}`)),
  ];
}

/** Why objects are still grey although the marker, in `run`, has just found nothing to scan. */
export function leftoverGrey(run, objects) {
  const grey = objects.filter(({state}) => state.endsWith('Grey')).map(({name}) => name);
  return run.result.markSteps[0]?.offset === null && grey.length > 0
    && `Still grey: ${grey.join(', ')}. That dates from before this full cycle, which cleared all marks and has found no way there.`;
}

function sentence({workload, kind, result}) {
  const ops = workload?.ops ?? [{op: 'collect', kind}];
  if (ops.filter(({op}) => op === 'alloc').length > 1) {
    return 'The program built the graph. Only A is a root.';
  }
  // Loads and drops around a store only fetch its operands.
  const main = ops.find(({op}) => !['load', 'drop', 'inspect'].includes(op)) ?? ops.findLast(({op}) => op === 'load') ?? ops[0];
  const swept = result.reclaimedBytes > 0 ? `The sweep freed ${count(result.reclaimedBytes)} bytes.` : 'The sweep freed nothing.';
  switch (main?.op) {
    case 'alloc':
      return `Allocated ${main.id}, held by a root.`;
    case 'store':
      return `Stored ${main.object}.${main.slot} = ${main.value}. ${barrier(main.object, result)}`;
    case 'load':
      return `Made ${main.id} a root.`;
    case 'drop':
      return `Dropped the root of ${main.id}.`;
    case 'start_marking':
      return main.kind === 'full'
        ? 'Started a full cycle: marks are cleared and the roots greyed. An earlier survivor stays black until it is found again.'
        : 'Started a young cycle: old marks stick, so only new and remembered objects will be scanned.';
    case 'mark_step':
      return result.markSteps[0].offset === null
        ? 'The marker has nothing left to scan. The cycle can finish.'
        : `The marker scanned ${result.markSteps[0].id}.`;
    case 'finish_marking':
      return `The final pause marked what was left. ${swept}`;
    case 'collect':
      return `A whole ${main.kind} cycle ran. ${swept}`;
    default:
      return 'Another script ran.';
  }
}

function barrier(object, result) {
  return result.cells.regreyed > 0
    ? `The barrier found ${object} black, and remembered it.`
    : 'The barrier had nothing to remember.';
}
