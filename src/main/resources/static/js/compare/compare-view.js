// Runs side by side: `#/compare?run=ID&run=ID`. Changes are from the first.

import {heapPath, isSince} from '../heaps/heap-watch.js';
import {CollectionLog} from '../runs/collection-log.js';
import {sawTooth} from '../runs/run-charts.js';
import {heapNameOf, runSettings, runTitle} from '../runs/run-summary.js';
import {path, Problem} from '../shell/api.js';
import {loadCatalog} from '../shell/catalog.js';
import {h, refresh} from '../shell/dom.js';
import {bytes, millis, moment} from '../shell/format.js';
import {pageHead, panel, warnings} from '../widgets/basics.js';
import {aligned, Chart, line, MAX_LINES, spanAxis} from '../widgets/chart.js';
import {followJob, isActive, jobLink, shortId, statusBadge} from '../widgets/job.js';
import {pausePlot} from '../widgets/pause-plot.js';
import {plainTable, textColumn} from '../widgets/table.js';
import {allFigures, figureTable, settingTable} from './compare-tables.js';
import {compareRoute} from './run-picker.js';

const pausesOf = ({log}) => log.records.flatMap(({timing}) => timing.pauses);

const lines = (format, pointsOf) => (entries) => ({
  x: spanAxis('Time', millis),
  y: {format},
  series: entries.map(({name}, index) => line(index, name)),
  data: aligned(entries.map(pointsOf)),
});

function pausedSoFar(entry) {
  let total = 0;
  return [[0, 0], ...pausesOf(entry).flatMap((pause) => [[pause.startMillis, total], [pause.startMillis + pause.millis, (total += pause.millis)]])];
}

function promotedSoFar({log}) {
  let total = 0;
  return [[0, 0], ...log.records.flatMap(({timing, work}) => [[timing.startMillis, total], [timing.startMillis, (total += work.promotedBytes)]])];
}

const CHARTS = [
  {title: 'Occupancy', caption: 'before and after each collection', plot: lines(bytes, ({log}) => sawTooth(log.records))},
  {title: 'Pauses', caption: 'this host’s times, not a JVM’s', plot: (entries) => pausePlot(entries.map((entry) => [entry.name, pausesOf(entry)]))},
  {title: 'Promoted so far', plot: lines(bytes, promotedSoFar)},
  {title: 'Paused so far', caption: 'this host’s times', plot: lines(millis, pausedSoFar)},
];

export async function compareView(context) {
  const {api, signal, query, show} = context;
  const ids = [...new Set(query.getAll('run'))];
  if (ids.length < 2 || ids.length > MAX_LINES) {
    throw new Problem(`Tick from 2 to ${MAX_LINES} runs in the list of runs to compare them.`);
  }
  const [catalog, ...entries] = await Promise.all([loadCatalog(api), ...ids.map((id, index) => entryOf(api, id, index))]);
  const charts = CHARTS.map((spec) => ({...spec, chart: new Chart(signal, `${spec.title} over time, for each run`)}));
  const [runs, caveats, figures] = [h('div'), h('div.stack.tight'), h('div')];

  const draw = () => {
    refresh(runs, runTable(entries, ids));
    refresh(caveats, warnings(caveatsOf(entries)));
    refresh(figures, figureTable(allFigures(catalog), entries));
    const hasRecords = entries.some(({log}) => log.records.length > 0);
    charts.forEach(({chart, plot}) => chart.update(hasRecords ? plot(entries) : 'No run has made a collection.'));
  };
  show('Compare',
    pageHead('Compare', 'Changes are from the first run.'),
    panel('Runs', null, runs),
    caveats,
    panel('Settings that differ', null, settingTable(entries)),
    h('div.columns', charts.map(({title, caption, chart}) => panel(title, caption, chart.element))),
    panel('Figures', 'a time on this host is one sample; a sweep can repeat it', figures));
  await Promise.all(entries.map((entry) => followJob(context, 'runs', entry.run, async (run) => {
    await entry.log.catchUp(run);
    entry.run = run;
    draw();
  })));
}

/** A run with its `name` in tables and legends, its `settings` and its `log`. */
async function entryOf(api, id, index) {
  const run = await api.get(path`/runs/${id}`);
  const heap = heapNameOf(run) ? await api.find(heapPath(run.heap)) : run.heap;
  const isHeapKnown = !heapNameOf(run) || (heap !== undefined && isSince(run, heap.createdAt));
  const letter = String.fromCharCode('A'.charCodeAt(0) + index);
  return {
    run,
    letter,
    name: `${letter}: ${run.label ?? shortId(run)}`,
    isHeapKnown,
    settings: new Map([['heap.name', heapNameOf(run) ?? 'one-off'], ...runSettings(run, isHeapKnown ? heap : undefined)]),
    log: new CollectionLog(api),
  };
}

function runTable(entries, ids) {
  const actions = ({run}) => {
    const others = ids.filter((id) => id !== run.id);
    return h('div.actions.compact',
      run.id !== ids[0] && h('a.button', {href: `#${compareRoute([run.id, ...others])}`}, 'Put first'),
      others.length > 1 && h('a.button', {href: `#${compareRoute(others)}`}, 'Remove'));
  };
  return plainTable('Runs', [
    {title: 'Run', isLead: true, cell: (entry) => h('span.keyed', line(entries.indexOf(entry)).key, h('strong', entry.letter), jobLink('runs', entry.run))},
    {title: 'Status', isLead: true, cell: ({run}) => statusBadge(run)},
    textColumn('Workload', ({run}) => runTitle(run)),
    textColumn('Submitted', ({run}) => moment(run.createdAt)),
    {title: 'Actions', isLead: true, numeric: true, cell: actions},
  ], entries);
}

function caveatsOf(entries) {
  return entries.flatMap(({run, name, isHeapKnown}) => [
    !isActive(run) && run.status !== 'succeeded' && `${name} did not finish, so its figures are only those up to where it stopped.`,
    !isHeapKnown && `The heap of ${name} has been deleted, so its settings are unknown.`,
    heapNameOf(run) && `${name} began on the heap ${run.heap} as earlier runs had left it.`,
  ]).filter(Boolean);
}
