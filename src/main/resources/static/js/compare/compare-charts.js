// The charts of a comparison. They run over bytes allocated, which is the same clock on any host.

import {usedBytes} from '../runs/run-charts.js';
import {bytes, count, sum} from '../shell/format.js';
import {aligned, line, spanAxis} from '../widgets/chart.js';

/**
 * @typedef {object} CollectionRecord
 * @property {object[]} spaces
 * @property {{promotedBytes: number, survivorCopiedBytes: number, reclaimedBytes: number}} work
 * @property {{pauses: object[]}} timing
 *
 * @typedef {object} Entry
 * @property {string} name
 * @property {{timing: {pauses: {count: number}} | null}} run
 * @property {{records: CollectionRecord[]}} log
 *
 * @typedef {{at: number, record: CollectionRecord}} Moment a record, and the bytes allocated before it
 */

/**
 * What has been allocated has either been reclaimed or is still there.
 *
 * @param {Entry} entry
 * @returns {Moment[]}
 */
function momentsOf({log}) {
  let [reclaimed, at] = [0, 0];
  return log.records.map((record) => {
    reclaimed += record.work.reclaimedBytes;
    at = Math.max(at, reclaimed + usedBytes(record.spaces, 'afterBytes'));
    return {at, record};
  });
}

/**
 * Whether a run had more collections than the service keeps records of.
 *
 * @param {Entry} entry
 */
function isCut({run, log}) {
  return (
    run.timing !== null &&
    sum(log.records.map(({timing}) => timing.pauses.length)) < run.timing.pauses.count
  );
}

/**
 * Where the charts must end so that they show the same work of every run.
 *
 * @param {Entry[]} entries
 */
const endOf = (entries) =>
  Math.min(...entries.filter(isCut).map((entry) => momentsOf(entry).at(-1)?.at ?? 0));

/** @param {Entry[]} entries */
export function cutNotes(entries) {
  return entries
    .filter(isCut)
    .map(
      ({name, log}) =>
        `Only the first ${count(log.records.length)} collections of ${name} were kept, so the charts of all runs ` +
        `end at ${bytes(endOf(entries))} allocated. The figures count everything.`,
    );
}

/**
 * @param {(value: number) => string} format
 * @param {(moments: Moment[]) => number[][]} pointsOf
 */
const lines = (format, pointsOf) => (/** @type {Entry[]} */ entries) => {
  const end = endOf(entries);
  return {
    x: spanAxis('Allocated', bytes, undefined),
    y: {format},
    series: entries.map(({name}, index) => line(index, name)),
    data: aligned(entries.map((entry) => pointsOf(momentsOf(entry).filter(({at}) => at <= end)))),
  };
};

/** @param {(record: CollectionRecord) => number} amountOf */
const soFar = (amountOf) => (/** @type {Moment[]} */ moments) => {
  let total = 0;
  return [
    [0, 0],
    ...moments.flatMap(({at, record}) => [
      [at, total],
      [at, (total += amountOf(record))],
    ]),
  ];
};

/** @param {Moment[]} moments */
const sawTooth = (moments) =>
  moments.flatMap(({at, record}) =>
    ['beforeBytes', 'afterBytes'].map((edge) => [at, usedBytes(record.spaces, edge)]),
  );

export const CHARTS = [
  {title: 'Occupancy', caption: 'before and after each collection', plot: lines(bytes, sawTooth)},
  {
    title: 'Collections so far',
    plot: lines(
      count,
      soFar(() => 1),
    ),
  },
  {
    title: 'Promoted so far',
    plot: lines(
      bytes,
      soFar(({work}) => work.promotedBytes),
    ),
  },
  {
    title: 'Copied to survivors so far',
    plot: lines(
      bytes,
      soFar(({work}) => work.survivorCopiedBytes),
    ),
  },
];
