// One heap, live. The URL keeps the viewport (`from`, `bin`), its `colour` and the selected address (`at`).

import {RUN_COLUMNS, runDialog} from '../runs/views.js';
import {path} from '../shell/api.js';
import {collectorOf, loadCatalog} from '../shell/catalog.js';
import {h, refresh} from '../shell/dom.js';
import {moment, seconds} from '../shell/format.js';
import {coalesced, poll} from '../shell/polling.js';
import {remember} from '../shell/router.js';
import {button, chips, empty, notice, pageHead, panel, toast, warnings} from '../widgets/basics.js';
import {jobColumns} from '../widgets/job-list.js';
import {showProgress} from '../widgets/job.js';
import {plainTable} from '../widgets/table.js';
import {followCensus} from './census.js';
import {describeHeap, roundings, settingsPanel} from './heap-summary.js';
import {deleteHeapButton, heapPath, HeapWatch, IDLE_MILLIS, isSince, onHeap, readOutline} from './heap-watch.js';
import {Inspector} from './inspector.js';
import {MapPanel} from './map-panel.js';
import {Viewport} from './viewport.js';

const LIVE_MILLIS = 150;

export const heapView = (context) => onHeap(context, liveHeap, [
  h('p.muted', 'It may have been deleted. Heaps made by the examples expire when idle.'),
  h('div.actions', h('a.button', {href: '#/heaps'}, 'All heaps'), h('a.button', {href: '#/'}, 'See the examples')),
]);

async function liveHeap(context, heap) {
  const {api, signal, query} = context;
  const {name} = heap;
  const url = heapPath(name);
  const [catalog, {spaces, heapBytes, committedBytes}] = await Promise.all([loadCatalog(api), readOutline(api, name)]);
  const collector = collectorOf(catalog, heap);
  const given = (key) => (/^(\d{1,15}|0x[\da-f]{1,12})$/i.test(query.get(key)) ? Number(query.get(key)) : undefined);
  let selected = given('at') < heapBytes ? given('at') : null;

  const save = () => {
    const {from, binBytes, isWhole} = map.viewport;
    remember({from: isWhole ? null : from, bin: isWhole ? null : binBytes, at: selected, colour: map.showsStates ? 'states' : null});
  };
  const inspect = coalesced(async () => {
    const offset = selected;
    if (offset !== null) {
      map.mark(offset, await inspector.show(offset));
    }
  });
  const select = (offset) => {
    selected = map.reveal(offset);
    map.mark(selected, null);
    save();
    return inspect().catch(toast);
  };
  // Whoever types an address wants the answer, which is below the map.
  const lookUp = (offset) => select(offset).then(() => inspector.lookupPanel.scrollIntoView({block: 'nearest'}));
  const inspector = new Inspector(api, heap, select);
  const viewport = new Viewport({heapBytes, committedBytes}, given('from'), given('bin'));
  const map = new MapPanel(context, heap, collector, viewport, {
    showsStates: query.get('colour') === 'states',
    onMove: save,
    onSelect: select,
    onLookUp: lookUp,
  });
  map.element.append(...roundings(heap, collector, {spaces, committedBytes}));
  const activity = h('div.activity');
  const runs = h('div');
  const statistics = h('div');

  const watch = new HeapWatch(context, heap);
  let changes = 0;
  const catchUp = coalesced(async () => {
    if (await watch.look()) {
      await Promise.all([map.reload(), inspect()]);
      changes++;
    }
    const {jobs, active} = watch;
    showActivity(api, activity, active, jobs.find((job) => isSince(job, heap.resetAt ?? heap.createdAt)), map.usedBytes);
    refresh(runs, jobs.length > 0 ? plainTable('Recent runs', jobColumns('runs', RUN_COLUMNS), jobs) : empty('None yet.'));
  });
  const isRunning = () => watch.active !== undefined;

  const collect = (kind) => button(`Collect ${kind}`, () => api.post(`${url}/collections?wait=1`, {kind}).then(catchUp));
  context.show(name,
    pageHead(name, chips([...describeHeap(heap), heap.idleTtlSeconds && `expires after ${seconds(heap.idleTtlSeconds)} idle`]),
      button('Run a workload', () => runDialog(context, name, catchUp), {class: 'primary'}),
      collect('young'),
      collect('full'),
      deleteHeapButton(api, name)),
    h('div.stack.tight', warnings([...(heap.resetAt ? [`A restart emptied this heap on ${moment(heap.resetAt)}.`] : []), ...heap.warnings])),
    activity,
    h('div.with-sidebar.level', map.element, panel('Census', null, statistics)),
    inspector.lookupPanel,
    inspector.tables,
    settingsPanel(heap, collector),
    panel('Recent runs', null, runs));

  await catchUp();
  await Promise.all([
    repeat(signal, isRunning, catchUp),
    followCensus(context, `${url}/stats`, statistics, () => ({changes, isRunning: isRunning(), usedBytes: map.usedBytes})),
  ]);
}

/** Runs `task` now and then, but at the live rate from the moment that `isLive` holds. */
function repeat(signal, isLive, task) {
  let due = performance.now() + IDLE_MILLIS;
  return poll(signal, async () => {
    if (isLive() || performance.now() >= due) {
      await task();
      due = performance.now() + IDLE_MILLIS;
    }
    return LIVE_MILLIS;
  });
}

/** One line that is always there, so that the map does not jump when a run starts or ends. */
function showActivity(api, element, active, last, usedBytes) {
  if (active) {
    showProgress(element, api, 'runs', active);
  } else if (last?.error) {
    refresh(element, notice('bad', `The last run failed: ${last.error.message}`));
  } else if (last) {
    refresh(element, h('p.progress.muted', h('span', 'Idle. ', h('a', {href: path`#/runs/${last.id}`}, 'See the charts of the last run'), '.')));
  } else {
    refresh(element, h('p.progress.muted', usedBytes > 0 ? 'Idle.' : 'Idle and empty. Run a workload to fill it.'));
  }
}
