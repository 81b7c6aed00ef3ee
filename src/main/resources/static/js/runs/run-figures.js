// The panels that show a run's result.

import {h} from '../shell/dom.js';
import {address, bytes, count, formatOf, labelOf, millis, plural, sum, words} from '../shell/format.js';
import {valueAt} from '../shell/paths.js';
import {bars, empty, facts, panel, tiles} from '../widgets/basics.js';
import {stateLabel} from '../widgets/cell-states.js';
import {showRange} from '../widgets/predicted.js';
import {numberColumn, plainTable, textColumn} from '../widgets/table.js';
import {kindOf, pausesByKind, usedBytes} from './run-charts.js';

const SHOWN_INSPECTIONS = 200;

export const COLLECTION_COLUMNS = [
  numberColumn('#', (record) => record.index),
  {...textColumn('Kind', (record) => kindOf(record) + (record.promotionFailed ? ', promotion failed' : '')), isLead: true},
  textColumn('Cause', (record) => words(record.cause)),
  numberColumn('Start', (record) => record.timing.startMillis, millis),
  numberColumn('Pause', (record) => record.timing.pauseMillis, millis),
  numberColumn('Before', (record) => usedBytes(record.spaces, 'beforeBytes'), bytes),
  numberColumn('After', (record) => usedBytes(record.spaces, 'afterBytes'), bytes),
  numberColumn('Committed', (record) => record.committedBytes, bytes),
  numberColumn('Promoted', (record) => record.work.promotedBytes, bytes),
  numberColumn('Cards scanned', (record) => record.work.cardsScanned),
  numberColumn('BOT hops', (record) => record.work.botHops),
];

export function headline({result, timing}) {
  return tiles([
    ['Allocated', bytes(result.allocatedBytes), plural(result.allocatedObjects, 'object')],
    result.peakCommittedBytes && ['Heap at its largest', bytes(result.peakCommittedBytes), `${bytes(result.committedBytes)} at the end`],
    ['Young collections', count(result.youngCollections), plural(result.promotionFailures, 'promotion failure')],
    ['Full collections', count(result.fullCollections), `${bytes(result.oldUsedBytes)} old at the end`],
    ['Promoted', bytes(result.promotedBytes), `${bytes(result.survivorCopiedBytes)} to survivors`],
    ['Paused on this host', millis(timing.pauseMillis), `of ${millis(timing.wallMillis)}`],
    ['Longest pause here', millis(timing.pauses.maxMillis), `median ${millis(timing.pauses.p50Millis)}`],
  ]);
}

/** The times of a calibrated run. */
export function predictions({predicted}) {
  const row = ([name, range]) => [
    labelOf(name.replace(/Millis$/, '')),
    range ? [millis(predicted[name]), h('span.muted', ` (${showRange(range)})`)] : 'not in the log',
  ];
  return predicted && panel('Predicted pauses', 'on the machine that wrote the log, with their 80% ranges',
    h('div.spread', facts(Object.entries(predicted.ranges).map(row))));
}

export function pauseKinds(records) {
  const times = ([, pauses]) => pauses.map((pause) => pause.millis);
  return records.length > 0 && panel('Pauses by kind', 'this host’s times', plainTable('Pauses by kind', [
    {...textColumn('Kind', ([kind]) => kind), isLead: true},
    numberColumn('Pauses', (group) => times(group).length),
    numberColumn('Total', (group) => sum(times(group)), millis),
    numberColumn('Longest', (group) => times(group).reduce((a, b) => Math.max(a, b), 0), millis),
  ], pausesByKind(records)));
}

export function hopHistogram({bot: {lookups, hopHistogram: buckets}}) {
  const row = ({maxHops, lookups: amount}, i) => {
    const least = i === 0 ? 0 : buckets[i - 1].maxHops + 1;
    const range = {[least]: plural(least, 'hop'), null: `${least} or more`}[maxHops] ?? `${least}–${maxHops} hops`;
    return [range, amount, count(amount)];
  };
  return panel('BOT hops', 'lookups by the back-skips that they followed',
    lookups === 0 ? empty('The collector made no lookup in the block offset table.') : bars(buckets.map(row)));
}

export function work({result, timing}) {
  return panel('Barrier and marking', null, facts([
    ['Reference stores', count(result.referenceStores)],
    ['Cards dirtied', count(result.cards.dirtied)],
    ['Cards scanned', `${count(result.cards.scanned)} in ${millis(timing.cardScanMillis)}`],
    ['Barrier slow paths', count(result.barrier.slowPaths)],
    ['Barrier fences', count(result.barrier.fences)],
    ['Objects marked', count(result.marking.markedObjects)],
    ['Objects rescanned', count(result.marking.rescannedObjects)],
    ...Object.entries(result.workload).map(([name, amount]) => [`Workload: ${labelOf(name).toLowerCase()}`, formatOf(name)(amount)]),
  ]));
}

/** `counters` are descriptions. */
export function counterPanel(result, counters) {
  const known = counters.filter(({path}) => valueAt(result, path) !== undefined);
  return known.length > 0 && panel('The collector’s own counts', 'amounts are those at the end',
    facts(known.map(({path, help}) => [help, formatOf(path)(valueAt(result, path))])));
}

export function transitions({cells}) {
  const rows = cells.transitions.map(({from, to, count: amount}) =>
    [h('span.transition', stateLabel(from), '→', stateLabel(to)), amount, count(amount)]);
  return panel('State transitions', null, rows.length > 0 ? bars(rows) : empty('No cell changed its state.'));
}

export function inspections(result) {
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
