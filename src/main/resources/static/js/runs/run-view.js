// One run: its figures, its charts and its collections, which grow while it runs.

import {describeHeap} from '../heaps/heap-fields.js';
import {path} from '../shell/api.js';
import {h, refresh} from '../shell/dom.js';
import {address, bytes, count, millis, plural, words} from '../shell/format.js';
import {bars, button, chips, empty, facts, panel, tiles} from '../widgets/basics.js';
import {stateLabel} from '../widgets/cell-states.js';
import {Chart} from '../widgets/chart.js';
import {isActive, jobFrame, jobPath, shortId} from '../widgets/job.js';
import {numberColumn, plainTable, Table, textColumn} from '../widgets/table.js';
import {cellStates, occupancy, pauses} from './run-charts.js';
import {heapNameOf, runTitle} from './views.js';

const PAGE_RECORDS = 1000;
const SHOWN_INSPECTIONS = 200;

const used = (record, edge) => record.spaces.reduce((total, space) => total + space[edge], 0);

const COLLECTION_COLUMNS = [
  numberColumn('#', (record) => record.index),
  textColumn('Kind', (record) => record.kind + (record.promotionFailed ? ', promotion failed' : '')),
  textColumn('Cause', (record) => words(record.cause)),
  numberColumn('Start', (record) => record.timing.startMillis, millis),
  numberColumn('Pause', (record) => record.timing.pauseMillis, millis),
  numberColumn('Before', (record) => used(record, 'beforeBytes'), bytes),
  numberColumn('After', (record) => used(record, 'afterBytes'), bytes),
  numberColumn('Promoted', (record) => record.work.promotedBytes, bytes),
  numberColumn('Cards scanned', (record) => record.work.cardsScanned),
  numberColumn('BOT hops', (record) => record.work.botHops),
];

export async function runView(context) {
  const {api, signal, id} = context;
  const first = await api.get(path`/runs/${id}`);
  const url = jobPath('runs', first);
  const heapName = heapNameOf(first);
  const frame = jobFrame(context, 'runs', first, {
    title: [runTitle(first), h('span.id', shortId(first))],
    summary: chips([...(heapName ? [first.collector] : describeHeap(first.heap)), ...describeOptions(first)]),
    actions: [
      heapName && h('a.button', {href: path`#/heaps/${heapName}`}, `Map of ${heapName}`),
      first.workload && h('a.button', {href: path`#/new-run?like=${id}`}, 'Edit and run again'),
      button('Download gc.log', () => api.download(`${url}/gc.log`, `gc-${id}.log`)),
    ],
  });
  const charts = [
    {title: 'Occupancy', caption: 'before and after each collection', plot: occupancy},
    {title: 'Pauses', caption: 'this host’s times, not a JVM’s', plot: pauses},
    {title: 'Cell states', caption: 'objects after each collection', plot: cellStates},
  ].map((spec) => ({...spec, chart: new Chart(signal, `${spec.title} over time`)}));
  const [figures, histogram, details] = [h('div'), h('div'), h('div.stack')];
  const table = new Table({label: 'Collections', columns: COLLECTION_COLUMNS, whenEmpty: 'None.', step: 10});

  context.show(`Run ${shortId(first)}`,
    frame.elements,
    figures,
    h('div.columns',
      charts.map(({title, caption, chart}) => panel(title, caption, chart.element)),
      panel('BOT hops', 'lookups by the back-skips that they followed', histogram)),
    details,
    panel('Collections', null, table.element));

  const log = new CollectionLog(api, url);
  await frame.follow(async (run) => {
    const hasGrown = await log.catchUp();
    for (const {chart, plot} of charts) {
      if (log.records.length === 0) {
        chart.clear(isActive(run) ? 'No collection yet.' : 'This run made no collection.');
      } else if (hasGrown) {
        chart.update(plot(log.records));
      }
    }
    table.update(log.records);
    refresh(figures, run.result && headline(run));
    refresh(histogram, run.result ? hopHistogram(run.result.bot) : empty(isActive(run) ? 'Shown when the run ends.' : 'The run never began.'));
    refresh(details, run.result && [h('div.columns', work(run), transitions(run.result)), inspections(run.result)]);
  });
}

/** Fetches only the last page again, since records are never changed. */
class CollectionLog {
  records = [];
  #settled = [];
  #after = '';

  constructor(api, url) {
    this.read = () => api.get(`${url}/collections?limit=${PAGE_RECORDS}${this.#after}`);
  }

  async catchUp() {
    const before = this.records.length;
    let page = await this.read();
    while (page.next !== null) {
      this.#settled.push(...page.items);
      this.#after = path`&after=${page.next}`;
      page = await this.read();
    }
    this.records = this.#settled.concat(page.items);
    return this.records.length > before;
  }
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

function headline({result, timing}) {
  return tiles([
    ['Allocated', bytes(result.allocatedBytes), plural(result.allocatedObjects, 'object')],
    ['Young collections', count(result.youngCollections), plural(result.promotionFailures, 'promotion failure')],
    ['Full collections', count(result.fullCollections), `${bytes(result.oldUsedBytes)} old at the end`],
    ['Promoted', bytes(result.promotedBytes), `${bytes(result.survivorCopiedBytes)} to survivors`],
    ['Paused', millis(timing.pauseMillis), `of ${millis(timing.wallMillis)}`],
    ['Longest pause', millis(timing.pauses.maxMillis), `median ${millis(timing.pauses.p50Millis)}`],
  ]);
}

function hopHistogram({lookups, hopHistogram: buckets}) {
  if (lookups === 0) {
    return empty('The collector made no lookup in the block offset table.');
  }
  return bars(buckets.map(({maxHops, lookups: amount}, i) => {
    const least = i === 0 ? 0 : buckets[i - 1].maxHops + 1;
    const range = {[least]: plural(least, 'hop'), null: `${least} or more`}[maxHops] ?? `${least}–${maxHops} hops`;
    return [range, amount, count(amount)];
  }));
}

function work({result, timing}) {
  return panel('Barrier and marking', null, facts([
    ['Reference stores', count(result.referenceStores)],
    ['Cards dirtied', count(result.cards.dirtied)],
    ['Cards scanned', `${count(result.cards.scanned)} in ${millis(timing.cardScanMillis)}`],
    ['Barrier slow paths', count(result.barrier.slowPaths)],
    ['Barrier fences', count(result.barrier.fences)],
    ['Objects marked', count(result.marking.markedObjects)],
    ['Objects rescanned', count(result.marking.rescannedObjects)],
    ...Object.entries(result.workload).map(([name, amount]) => [`Workload: ${name}`, count(amount)]),
  ]));
}

function transitions({cells}) {
  const rows = cells.transitions.map(({from, to, count: amount}) =>
    [h('span.transition', stateLabel(from), '→', stateLabel(to)), amount, count(amount)]);
  return panel('State transitions', null, rows.length > 0 ? bars(rows) : empty('No cell changed its state.'));
}

function inspections(result) {
  const rows = result.inspections.flatMap((roots, index) => Object.entries(roots).map(([id, cell]) => ({index, id, ...cell})));
  const caption = rows.length > SHOWN_INSPECTIONS && `the first ${SHOWN_INSPECTIONS} of ${count(rows.length)}`;
  return rows.length > 0 && panel('Inspections', caption, plainTable('Inspections', [
    numberColumn('#', (row) => row.index),
    textColumn('Root', (row) => row.id),
    textColumn('State', (row) => stateLabel(row.state)),
    textColumn('Space', (row) => row.space),
    numberColumn('Address', (row) => row.offset, address),
    numberColumn('Size', (row) => row.bytes, bytes),
  ], rows.slice(0, SHOWN_INSPECTIONS)));
}
