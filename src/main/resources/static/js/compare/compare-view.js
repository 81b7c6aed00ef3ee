// Runs side by side: `#/compare?run=ID&run=ID`. Changes are from the first.

import {heapPath, isSince} from '../heaps/heap-watch.js';
import {CollectionLog} from '../runs/collection-log.js';
import {heapNameOf, runSettings, runTitle} from '../runs/run-summary.js';
import {path, Problem} from '../shell/api.js';
import {loadCatalog} from '../shell/catalog.js';
import {h, refresh} from '../shell/dom.js';
import {moment} from '../shell/format.js';
import {notice, pageHead, panel, warnings} from '../widgets/basics.js';
import {Chart, line, MAX_LINES} from '../widgets/chart.js';
import {followJob, isActive, jobLink, shortId, statusBadge} from '../widgets/job.js';
import {plainTable, textColumn} from '../widgets/table.js';
import {CHARTS, cutNotes} from './compare-charts.js';
import {allFigures, figureTable, hostTimes, settingTable} from './compare-tables.js';
import {compareRoute} from './run-picker.js';

export async function compareView(context) {
  const {api, signal, query, show} = context;
  const ids = [...new Set(query.getAll('run'))];
  if (ids.length < 2 || ids.length > MAX_LINES) {
    throw new Problem(`Tick from 2 to ${MAX_LINES} runs in the list of runs to compare them.`);
  }
  const [catalog, ...entries] = await Promise.all([loadCatalog(api), ...ids.map((id, index) => entryOf(api, id, index))]);
  const charts = CHARTS.map((spec) => ({...spec, chart: new Chart(signal, `${spec.title} by bytes allocated, for each run`)}));
  const [runs, caveats, figures, cuts, times] = [h('div'), h('div.stack.tight'), h('div'), h('div.stack.tight'), h('div')];

  const draw = () => {
    refresh(runs, runTable(entries, ids));
    refresh(caveats, caveatsOf(entries).map((text) => notice('warn', text)), warnings(warningsOf(entries)));
    refresh(cuts, cutNotes(entries).map((text) => notice('warn', text)));
    refresh(times, hostTimes(entries));
    refresh(figures, figureTable(allFigures(catalog), entries));
    const hasRecords = entries.some(({log}) => log.records.length > 0);
    charts.forEach(({chart, plot}) => chart.update(hasRecords ? plot(entries) : 'No run has made a collection.'));
  };
  show('Compare',
    pageHead('Compare', 'Changes are from the first run.'),
    panel('Runs', null, runs),
    caveats,
    panel('Settings that differ', null, settingTable(entries)),
    cuts,
    h('div.columns', charts.map(({title, caption, chart}) => panel(title, caption, chart.element))),
    panel('Figures', null, figures),
    h('details',
      h('summary.muted', 'How long the simulations took'),
      h('p.muted', 'These are this host’s times, each one sample. They say nothing of a JVM’s pauses: for those, give the runs a calibration.'),
      times));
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
    settings: new Map([['heap.name', heapNameOf(run) ?? 'one-off'], ...runSettings(run, isHeapKnown ? heap : undefined), ...contentsOf(run)]),
    log: new CollectionLog(api),
  };
}

/** A name can be given to another file, so each input is also told by its digest. */
function contentsOf({workload, calibration, inputSha256}) {
  const digests = (names) => names.map((name) => inputSha256?.[name]?.slice(0, 8) ?? 'unknown').join(', ');
  return [
    workload?.input && ['run.input’s SHA-256', digests([workload.input])],
    calibration && ['run.calibration’s SHA-256', digests(calibration.inputs)],
  ].filter(Boolean);
}

/** The runs' own. One that not all of them have says whose it is. */
function warningsOf(entries) {
  const own = ({run}) => [...run.warnings, ...(run.error ? [run.error.message] : [])];
  return [...new Set(entries.flatMap(own))].map((text) => {
    const holders = entries.filter((entry) => own(entry).includes(text));
    return `${holders.length === entries.length ? 'All runs' : holders.map(({letter}) => letter).join(', ')}: ${text}`;
  });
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
    run.workload?.input && !run.inputSha256 && `${name} is from before inputs were told apart by content, so ${run.workload.input} may have been another file.`,
    heapNameOf(run) && `${name} began on the heap ${run.heap} as earlier runs had left it.`,
  ]).filter(Boolean);
}
