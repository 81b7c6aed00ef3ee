// The list of sweeps, and the page for a new one.

import {heapGroups} from '../heaps/heap-fields.js';
import {runGroups} from '../runs/run-fields.js';
import {runSettings} from '../runs/run-summary.js';
import {path} from '../shell/api.js';
import {loadCatalog} from '../shell/catalog.js';
import {h} from '../shell/dom.js';
import {go} from '../shell/router.js';
import {pageHead} from '../widgets/basics.js';
import {under} from '../widgets/form.js';
import {differenceColumn, jobColumns, jobList} from '../widgets/job-list.js';
import {givenRequest} from '../widgets/job.js';
import {settingName} from '../widgets/settings.js';
import {numberColumn, textColumn} from '../widgets/table.js';
import {measuresOf, objectiveOf} from './measures.js';
import {sweepBadge} from './outcome.js';
import {sweepForm} from './sweep-form.js';

/** It sets nothing of the heap that it does not vary, since that would win over pasted flags. */
const FIRST_SWEEP = {
  run: {workload: {type: 'cache'}},
  vary: {'heap.cardSize': [128, 256, 512, 1024]},
  objective: {minimize: 'timing.cardScanMillis'},
  repeats: 3,
};

const variedOf = (sweep) => Object.keys(sweep.vary).map(settingName).join(' × ');

function sweepSettings({run, heap, vary, repeats, objective}) {
  return new Map([...runSettings(run, heap), ...Object.entries(vary), ['repeats', repeats], ['bounds', objective?.subjectTo ?? []]]);
}

export function sweepList(context) {
  return jobList(context, 'sweeps', {
    title: 'Sweeps',
    summary: 'A sweep runs one workload under many settings, each on a fresh heap.',
    actions: h('a.button.primary', {href: '#/new-sweep'}, 'New sweep'),
    columns: (sweeps) => jobColumns('sweeps', [
      textColumn('Varies', variedOf, (sweep) => h('span.user-text', variedOf(sweep))),
      textColumn('Objective', objectiveOf),
      differenceColumn(sweeps, sweepSettings, (sweep) => `${variedOf(sweep)} ${objectiveOf(sweep)}`),
      numberColumn('Points', (sweep) => Object.values(sweep.vary).reduce((product, values) => product * values.length, 1)),
    ], sweepBadge),
  });
}

/** Begins as the sweep `?like=ID`. */
export async function newSweepView({api, show, query}) {
  const [catalog, inputs, given] = await Promise.all([
    loadCatalog(api),
    api.all('/inputs'),
    query.has('like') ? givenRequest(api, 'sweeps', query.get('like')) : FIRST_SWEEP,
  ]);
  const groups = [...under('run', runGroups(catalog, inputs, () => false)), ...under('heap', heapGroups(catalog))];
  show('New sweep',
    pageHead('New sweep', 'Every combination of the varied values is run. They replace the settings further down, and pasted flags.'),
    sweepForm(api, {
      given,
      groups,
      measures: measuresOf(catalog.collectors, true),
      done: (sweep) => go(path`/sweeps/${sweep.id}`),
    }));
}
