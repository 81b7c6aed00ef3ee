// The ready examples. Each `start` does what a user could do with the forms, and gives a route.

import {path} from '../shell/api.js';
import {randomWord} from '../shell/format.js';

const IDLE_SECONDS = 900;

async function onNewHeap(api, prefix, settings, run, query = '') {
  const name = `${prefix}-${randomWord()}`;
  await api.post('/heaps', {name, idleTtlSeconds: IDLE_SECONDS, ...settings});
  await api.post(path`/heaps/${name}/runs` + query, run);
  return path`/heaps/${name}`;
}

async function job(api, kind, request) {
  return path`/${kind}/${(await api.post(`/${kind}`, request)).id}`;
}

/** A `sketch` is two SVG paths in a box of 120 by 44: faint, and in the accent colour. */
export const EXAMPLES = [
  {
    kind: 'Heap map',
    title: 'Watch a heap fill up',
    text: 'A cache promotes its entries and dirties cards until the old space must be compacted.',
    sketch: ['M4 8h112M4 22h112M4 36h112', 'M4 8h112M4 22h66'],
    dashed: true,
    start: (api) => onNewHeap(api, 'cache', {size: '64m', youngSize: '16m'}, {
      workload: {type: 'cache', slots: 200000, steps: 50000000, storeEvery: 64},
    }),
  },
  {
    kind: 'Block offset table',
    title: 'Find an object from its middle',
    text: 'From an address deep in a large object, follow the back-skips to its header.',
    sketch: ['M4 38h112', 'M112 36q-6-14-12 0q-6-14-12 0q-14-34-28 0q-26-62-52 0'],
    async start(api) {
      const ops = [['small', 35000], ['large', '600k'], ['next', '90k']].map(([id, bytes]) => ({op: 'alloc', id, bytes}));
      const run = {workload: {type: 'script', ops: [...ops, {op: 'collect', kind: 'full'}]}};
      return `${await onNewHeap(api, 'bot', {size: '8m'}, run, '?wait=10')}?from=0&bin=512&at=${1144 * 512}`;
    },
  },
  {
    kind: 'Run',
    title: 'Run GCBench',
    text: 'The classic tree benchmark under HotSpot Serial’s policy: occupancy, pauses and promotion.',
    sketch: ['M4 40h112', 'M4 38l22-22v18l22-22v18l22-22v17l22-21v30l22-20'],
    start: (api) => job(api, 'runs', {heap: {size: '32m', youngSize: '8m'}, workload: {type: 'gcbench'}}),
  },
  {
    kind: 'Sweep',
    title: 'Which card size is best?',
    text: 'Five card sizes against sparse and dense stores, three times each, ranked by scanning time.',
    sketch: ['M12 4v16M44 22v12M76 24v10M108 6v20', 'M12 12l32 16l32 1l32-13'],
    start: (api) => job(api, 'sweeps', {
      heap: {size: '96m', youngSize: '4m'},
      run: {workload: {type: 'cache', slots: 200000, steps: 600000}},
      vary: {'heap.cardSize': [64, 128, 256, 512, 1024], 'run.workload.storeEvery': [8, 64]},
      repeats: 3,
      objective: {minimize: 'timing.cardScanMillis'},
    }),
  },
  {
    kind: 'Check',
    title: 'Lose an object on x86',
    text: 'A conditional card mark with no fence, and the interleaving that breaks it (JDK‑8079315).',
    sketch: ['M6 6h34M6 16h34M80 26h34M80 38h34', 'M46 6h8q6 0 6 6v20q0 6 6 6h8m-4-4l4 4l-4 4'],
    start: (api) => job(api, 'checks', {barrier: 'conditional_card', model: 'tso', orderings: {barrierFence: 'none'}}),
  },
  {
    kind: 'Stepper',
    title: 'Be the collector',
    text: 'Mark a small graph one object at a time, and try to hide one from the marker.',
    sketch: ['M26 22h22M68 18l26-8M68 26l26 8M96 2h16v14H96zM96 28h16v14H96z', 'M8 15h16v14H8zM50 15h16v14H50z'],
    start: async () => '/stepper',
  },
];
