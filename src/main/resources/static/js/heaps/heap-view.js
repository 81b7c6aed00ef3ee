// One heap, live. The URL keeps the viewport (`from`, `bin`) and the selected address (`at`).

import {RUN_COLUMNS, runDialog} from '../runs/views.js';
import {path} from '../shell/api.js';
import {h, refresh} from '../shell/dom.js';
import {moment, seconds} from '../shell/format.js';
import {coalesced, poll} from '../shell/polling.js';
import {go, remember} from '../shell/router.js';
import {button, chips, deleteButton, empty, notice, pageHead, panel, toast, warnings} from '../widgets/basics.js';
import {isActive, jobColumns, showProgress} from '../widgets/job.js';
import {plainTable} from '../widgets/table.js';
import {followCensus} from './census.js';
import {describeHeap} from './heap-fields.js';
import {Inspector} from './inspector.js';
import {MapPanel} from './map-panel.js';
import {Viewport} from './viewport.js';

const LIVE_MILLIS = 150;
const IDLE_MILLIS = 1500;
const RECENT_RUNS = 8;

export async function heapView(context) {
  const {api, signal, id: name, query} = context;
  const url = path`/heaps/${name}`;
  const [heap, {spaces}] = await Promise.all([api.get(url), api.get(`${url}/map?to=8&bins=1`)]);
  const heapBytes = Math.max(...spaces.map((space) => space.offset + space.capacityBytes));
  const given = (key) => (/^\d{1,15}$/.test(query.get(key)) ? Number(query.get(key)) : undefined);
  let selected = given('at') < heapBytes ? given('at') : null;

  const save = () => {
    const {from, binBytes, isWhole} = map.viewport;
    remember({from: isWhole ? null : from, bin: isWhole ? null : binBytes, at: selected});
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
    inspect().catch(toast);
  };
  const inspector = new Inspector(api, heap, select);
  const map = new MapPanel(context, heap, new Viewport(heapBytes, given('from'), given('bin')), {onMove: save, onSelect: select});
  const activity = h('div.activity');
  const runs = h('div');
  const statistics = h('div');

  // The heap changes only through jobs, so while none is active the list of them tells all.
  let seen = null;
  let changes = 0;
  const catchUp = coalesced(async () => {
    const {items} = await api.get(path`/runs?heap=${name}&limit=${RECENT_RUNS}`);
    const jobs = items.filter((job) => new Date(job.createdAt) >= new Date(heap.createdAt));
    const active = jobs.findLast(isActive);
    const state = active ? null : JSON.stringify(jobs.map((job) => [job.id, job.status]));
    if (state === null || state !== seen) {
      await Promise.all([map.reload(), inspect()]);
      changes++;
    }
    seen = state;
    showActivity(api, activity, active, jobs[0]);
    refresh(runs, jobs.length > 0 ? plainTable('Recent runs', jobColumns('runs', RUN_COLUMNS), jobs) : empty('None yet.'));
  });

  const collect = (kind) => button(`Collect ${kind}`, () => api.post(`${url}/collections?wait=1`, {kind}).then(catchUp));
  context.show(name,
    pageHead(name, chips([...describeHeap(heap), heap.idleTtlSeconds && `expires after ${seconds(heap.idleTtlSeconds)} idle`]),
      button('Run a workload', () => runDialog(context, name, catchUp), {class: 'primary'}),
      collect('young'),
      collect('full'),
      deleteButton(`the heap ${name}`, () => api.delete(url).then(() => go('/heaps')))),
    warnings([...heap.warnings, ...(heap.resetAt ? [`A restart emptied this heap on ${moment(heap.resetAt)}.`] : [])]),
    activity,
    h('div.with-sidebar.level', map.element, panel('Census', null, statistics)),
    inspector.lookupPanel,
    inspector.tables,
    panel('Recent runs', null, runs));

  await catchUp();
  await Promise.all([
    repeat(signal, () => seen === null, () =>
      // The list of runs would not show that the heap has been deleted.
      Promise.all([catchUp(), seen !== null && api.get(url)])),
    followCensus(context, `${url}/stats`, statistics, () => ({changes, isRunning: seen === null, usedBytes: map.usedBytes})),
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
function showActivity(api, element, active, last) {
  if (active) {
    showProgress(element, api, 'runs', active);
  } else if (last?.error) {
    refresh(element, notice('bad', `The last run failed: ${last.error.message}`));
  } else {
    refresh(element, h('p.progress.muted', last
      ? h('span', 'Idle. ', h('a', {href: path`#/runs/${last.id}`}, 'See the charts of the last run'), '.')
      : 'Idle and empty. Run a workload to fill it.'));
  }
}
