// Turns a run's collection records into plots over time.

import {regionSwatch} from '../heaps/regions.js';
import {bytes, count, millis, sum, words} from '../shell/format.js';
import {colour} from '../shell/theme.js';
import {statePattern, stateSquare, STATES} from '../widgets/cell-states.js';
import {aligned, line, spanAxis} from '../widgets/chart.js';
import {pausePlot} from '../widgets/pause-plot.js';
import {endOf} from './collection-log.js';

/** All of a run's plots span the same time. */
const timeAxis = (records) => spanAxis('Time', millis, endOf(records.at(-1)));

export const usedBytes = (spaces, edge) => sum(spaces.map((space) => space[edge]));

/** The variant says more than the kind, where there is one that is out of the ordinary. */
export const kindOf = ({kind, variant}) => words(variant && variant !== 'normal' ? variant : kind);

/** The saw-tooth: used bytes at the start and the end of each collection, in the spaces that `pick` takes. */
export function sawTooth(records, pick = () => true) {
  return records.flatMap((record) => [
    [record.timing.startMillis, usedBytes(record.spaces.filter(pick), 'beforeBytes')],
    [endOf(record), usedBytes(record.spaces.filter(pick), 'afterBytes')],
  ]);
}

export function occupancy(records, collector) {
  const old = collector.spaces.filter(({role}) => role === 'old').map(({name}) => name);
  const all = sawTooth(records);
  const committed = records.flatMap((record, i) => [(records[i - 1] ?? record).committedBytes, record.committedBytes]);
  const hasResized = committed.some((size) => size !== committed[0]);
  return {
    x: timeAxis(records),
    y: {format: bytes},
    series: [
      line(0, 'Heap', {fill: () => colour('wash')}),
      ...old.map((name, i) => line(i + 1, name)),
      ...(hasResized ? [line(old.length + 1, 'Committed')] : []),
    ],
    data: [
      ...aligned([all]),
      ...old.map((name) => sawTooth(records, (space) => space.name === name).map(([, used]) => used)),
      ...(hasResized ? [committed] : []),
    ],
  };
}

/** Pairs of a kind and its pauses, the most common first. */
export function pausesByKind(records) {
  return [...Map.groupBy(records, kindOf)]
    .map(([kind, members]) => [kind, members.flatMap(({timing}) => timing.pauses)])
    .toSorted(([, some], [, others]) => others.length - some.length);
}

export const pauses = (records) => pausePlot(pausesByKind(records), timeAxis(records));

export const cellStates = (records) => stacked(records, count,
  STATES.map(({name}) => ({label: name, key: stateSquare(name), fill: () => statePattern(name), amount: ({cells}) => cells[name]})));

/** `kinds` are those of `regionKinds`. */
export function regions(records, kinds) {
  return stacked(records, bytes, [...kinds.values()].filter(({role}) => role !== 'free').map((kind) => ({
    label: kind.name,
    key: regionSwatch(kind),
    fill: () => colour(kind.tint),
    amount: ({spaces}) => spaces.find(({name}) => name === kind.name).capacityBytes,
  })));
}

/** Stacked areas. Each is filled down to zero, so the tallest is drawn first. */
function stacked(records, format, layers) {
  const ends = records.map(endOf);
  // One record would make an area without a width.
  const shown = records.length === 1 ? [records[0], records[0]] : records;
  return {
    x: timeAxis(records),
    y: {format},
    isStacked: true,
    series: layers.map(({amount, ...layer}) => ({
      ...layer,
      width: 0,
      points: {show: false},
      value: (_, __, ___, index) => (index === null ? '' : format(amount(shown[index]))),
    })),
    data: [
      records.length === 1 ? [ends[0], ends[0] * 1.02] : ends,
      ...layers.map((_, first) => shown.map((record) => sum(layers.slice(first).map(({amount}) => amount(record))))),
    ],
  };
}
