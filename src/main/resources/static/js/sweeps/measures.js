// What a sweep can vary and what it can measure.

import {bytes} from '../shell/format.js';
import {valueAt} from '../shell/paths.js';

/** The usual ones. The service takes the path of any number in a run's result or timing. */
export const MEASURES = [
  'timing.pauseMillis',
  'timing.cardScanMillis',
  'timing.wallMillis',
  'timing.pauses.p99Millis',
  'timing.pauses.maxMillis',
  'result.youngCollections',
  'result.fullCollections',
  'result.promotedBytes',
  'result.survivorCopiedBytes',
  'result.cards.dirtied',
  'result.cards.scanned',
  'result.cards.scannedBytes',
  'result.bot.lookups',
  'result.bot.hops',
  'result.cells.regreyed',
  'result.barrier.slowPaths',
  'result.marking.rescannedSlots',
];

export const objectiveOf = (sweep) => sweep.objective?.minimize ?? sweep.objective?.maximize ?? null;

/** `heap.cardSize` is `cardSize`. */
export const settingName = (path) => path.replace(/^(heap|run\.workload|run)\./, '');

export function showSetting(path, value) {
  if (typeof value === 'number' && /(size|bytes)$/i.test(path)) {
    return bytes(value);
  }
  return typeof value === 'string' ? value : JSON.stringify(value);
}

export function showSettings(values) {
  return Object.entries(values).map(([path, value]) => `${settingName(path)} ${showSetting(path, value)}`).join(', ');
}

/** A point's median, least and greatest value over its repeats, or null if it has not succeeded. */
export function measure(sweep, point, path) {
  if (point.status !== 'succeeded') {
    return null;
  }
  if (path === objectiveOf(sweep)) {
    return point.objective;
  }
  // Each repeat has its own timing, but the service keeps the result of only one.
  const samples = (path.startsWith('timing.') ? point.repeats : [point])
    .map((sample) => valueAt(sample, path))
    .toSorted((a, b) => a - b);
  const middle = (samples.length - 1) / 2;
  return {median: (samples[Math.floor(middle)] + samples[Math.ceil(middle)]) / 2, min: samples[0], max: samples.at(-1)};
}
