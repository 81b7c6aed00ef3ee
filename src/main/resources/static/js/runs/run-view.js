// One run: its figures, its charts and its collections, which grow while it runs.

import {describeHeap, settingsPanel} from '../heaps/heap-summary.js';
import {regionKinds} from '../heaps/regions.js';
import {path} from '../shell/api.js';
import {collectorOf, hasRegions, loadCatalog, ownCounters} from '../shell/catalog.js';
import {h, refresh} from '../shell/dom.js';
import {plural} from '../shell/format.js';
import {button, chips, notice, panel} from '../widgets/basics.js';
import {Chart} from '../widgets/chart.js';
import {isActive, jobFrame, jobPath, shortId} from '../widgets/job.js';
import {Table} from '../widgets/table.js';
import {CollectionLog} from './collection-log.js';
import {cellStates, occupancy, pauses, regions} from './run-charts.js';
import {
  COLLECTION_COLUMNS, counterPanel, headline, hopHistogram, inspections, pauseKinds, predictions, transitions, work,
} from './run-figures.js';
import {heapNameOf, runTitle} from './run-summary.js';

export async function runView(context) {
  const {api, signal, id} = context;
  const [first, catalog] = await Promise.all([api.get(path`/runs/${id}`), loadCatalog(api)]);
  const heapName = heapNameOf(first);
  const collector = collectorOf(catalog, heapName ? first : first.heap);
  const frame = jobFrame(context, 'runs', first, {
    title: runTitle(first),
    summary: chips([first.workload?.input, ...(heapName ? [first.collector] : describeHeap(first.heap)), ...describeOptions(first)]),
    actions: [
      heapName && h('a.button', {href: path`#/heaps/${heapName}`}, `Map of ${heapName}`),
      first.workload && h('a.button', {href: path`#/new-run?like=${id}`}, 'Edit and run again'),
      h('a.button', {href: path`#/runs?with=${id}`}, 'Compare with…'),
      button('Download gc.log', () => api.download(`${jobPath('runs', first)}/gc.log`, `gc-${id}.log`)),
    ],
  });
  const charts = [
    {title: 'Occupancy', caption: 'before and after each collection', plot: (records) => occupancy(records, collector)},
    {title: 'Pauses', caption: 'this host’s times, not a JVM’s', plot: pauses},
    hasRegions(collector) && {title: 'Regions', caption: 'of each kind, after each collection', plot: (records) => regions(records, regionKinds(collector))},
    {title: 'Cell states', caption: 'objects after each collection', plot: cellStates},
  ].filter(Boolean).map((spec) => ({...spec, chart: new Chart(signal, `${spec.title} over time`)}));
  const [figures, beside, below] = [h('div.stack'), h('div.contents'), h('div.stack')];
  const table = new Table({label: 'Collections', columns: COLLECTION_COLUMNS, whenEmpty: 'None.', step: 10});

  context.show(first.label ?? `Run ${shortId(first)}`,
    frame.elements,
    figures,
    h('div.columns', charts.map(({title, caption, chart}) => panel(title, caption, chart.element)), beside),
    below,
    panel('Collections', null, table.element));

  const log = new CollectionLog(api);
  await frame.follow(async (run) => {
    const hasChanged = await log.catchUp(run);
    const {records, skipped} = log;
    const {result} = run;
    for (const {chart, plot} of charts) {
      if (records.length === 0) {
        chart.update(isActive(run) ? 'No collection yet.' : 'This run made no collection.');
      } else if (hasChanged) {
        chart.update(plot(records));
      }
    }
    table.update(records);
    refresh(figures,
      skipped > 0 && notice('idle', `Loading is left out of every figure, chart and table here. It took ${plural(skipped, 'collection')}, which only gc.log has.`),
      result && run.status !== 'succeeded' && notice('idle', 'These are the figures up to where the run stopped.'),
      result && [headline(run), predictions(result)]);
    refresh(beside, pauseKinds(records), result && [counterPanel(result, ownCounters(catalog, collector)), work(run), hopHistogram(result), transitions(result)]);
    refresh(below, result && inspections(result), !heapName && settingsPanel(run.heap, collector, records[0]));
  });
}

function describeOptions(run) {
  return [
    run.mode,
    run.workload && `seed ${run.seed}`,
    run.mutators > 1 && plural(run.mutators, 'mutator'),
    run.markers > 1 && plural(run.markers, 'marker'),
    run.verify && 'verified',
  ];
}
