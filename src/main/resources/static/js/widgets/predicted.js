// Predicted times, which are never shown without their ranges.

import {millis} from '../shell/format.js';

const PREFIX = 'result.predicted.';

export const isPredicted = (path) => path.startsWith(PREFIX);

/** The range of a run's or a point's figure. Null unless that is a prediction that could be made. */
export const rangeAt = (job, path) => (isPredicted(path) && job.result?.predicted?.ranges[path.slice(PREFIX.length)]) || null;

export const showRange = ({low, high}) => `${millis(low)} to ${millis(high)}`;

/** "1.5 s (1.16 s to 1.98 s)", or null. */
export function showPrediction(job, path) {
  const range = rangeAt(job, path);
  return range && `${millis(job.result.predicted[path.slice(PREFIX.length)])} (${showRange(range)})`;
}

/** As in a sweep's ranking, two predictions tie if either lies within the other's range. */
export function isWithinError(one, other, path) {
  const holds = (job, rival) => {
    const [range, value] = [rangeAt(job, path), rival.result?.predicted?.[path.slice(PREFIX.length)] ?? NaN];
    return range !== null && range.low <= value && value <= range.high;
  };
  return holds(one, other) || holds(other, one);
}

export const RANGES = 'A predicted time holds for the machine that wrote the log, and its range should hold the real one four times in five.';
