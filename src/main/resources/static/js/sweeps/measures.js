// What a sweep can measure, and what its points say.

import {formatOf} from '../shell/format.js';
import {valueAt} from '../shell/paths.js';

const TIMES = ['pauseMillis', 'cardScanMillis', 'wallMillis', 'pauses.p99Millis', 'pauses.maxMillis'];
const PREDICTIONS = ['pauseMillis', 'maxPauseMillis', 'youngPauseMillis', 'maxYoungPauseMillis'];

/** The usual ones for these collectors. The service takes the path of any number in a run's result or timing. */
export function measuresOf(collectors, isCalibrated) {
  return [...new Set([
    ...(isCalibrated ? PREDICTIONS.map((name) => `result.predicted.${name}`) : []),
    ...TIMES.map((name) => `timing.${name}`),
    ...collectors.flatMap(({counters}) => counters.map(({path}) => `result.${path}`)),
  ])];
}

export const objectiveOf = (sweep) => sweep.objective?.minimize ?? sweep.objective?.maximize ?? null;

/** A sweep's objective in words, or null. */
export function describeObjective({objective}) {
  const bounds = (objective?.subjectTo ?? []).flatMap((bound) => [['atLeast', 'at least'], ['atMost', 'at most']]
    .filter(([side]) => (bound[side] ?? null) !== null)
    .map(([side, relation]) => `${bound.measure} ${relation} ${formatOf(bound.measure)(bound[side])}`));
  const goal = objectiveOf({objective});
  return goal && `${objective.maximize ? 'the greatest' : 'the least'} ${goal}${bounds.length > 0 ? `, with ${bounds.join(' and ')}` : ''}`;
}

export const finishedRepeats = (point) => point.repeats.filter(({status}) => status === 'succeeded');

/** Whether a point's measure is that of one repeat, although the others may have had another. */
export function isOneRepeat(sweep, path) {
  return sweep.repeats > 1 && path.startsWith('result.') && path !== objectiveOf(sweep) && sweep.run.mode !== 'deterministic';
}

/**
 * A point's median, least and greatest value over the repeats that have finished, also if the others
 * were cancelled. Null if there is none, or if a repeat failed: a run cut short has done less work.
 */
export function measure(sweep, point, path) {
  if (point.error !== null) {
    return null;
  }
  if (path === objectiveOf(sweep)) {
    return point.objective;
  }
  // Each repeat has its own timing, but the service gives the result of only one: the median, or else the first.
  const hasWholeResult = point.objective !== null || point.repeats[0].status === 'succeeded';
  const samples = (path.startsWith('timing.') ? finishedRepeats(point) : [point].filter(() => hasWholeResult))
    .map((sample) => valueAt(sample, path))
    .filter((value) => typeof value === 'number')
    .toSorted((a, b) => a - b);
  const middle = (samples.length - 1) / 2;
  return samples.length === 0
    ? null
    : {median: (samples[Math.floor(middle)] + samples[Math.ceil(middle)]) / 2, min: samples[0], max: samples.at(-1)};
}
