// What people tune for, each with the settings to begin with. The values lie around the present ones.

import {jvmSize} from '../shell/format.js';
import {isPredicted} from '../widgets/predicted.js';

const MIB = 1024 * 1024;

/** Below this many times the live size, a heap or its old space does little but collect. */
const LEAST_HEADROOM = 1.25;

export const LONGEST_PAUSE = 'result.predicted.maxPauseMillis';

const ascending = (values) => [...new Set(values)].toSorted((a, b) => a - b);

/** In whole MiB, but for the present sizes. */
const sizes = (amounts, ...present) => ascending([...amounts.map((amount) => Math.max(1, Math.round(amount / MIB)) * MIB), ...present]).map(jvmSize);

const isRoomy = (recording) => (size) => size > LEAST_HEADROOM * recording.maxLiveBytes;

/** A heap that sizes its young generation by a pause goal is tuned by that goal, which a fixed size would turn off. */
function youngAxis(heap, youngSizes) {
  return heap.youngSize
    ? {'heap.youngSize': youngSizes()}
    : {'heap.maxGCPauseMillis': ascending([1 / 16, 1 / 4, 1].map((share) => Math.ceil(share * heap.maxGCPauseMillis)))};
}

/** The settings that trade copying against promotion, as far as the heap has them. */
function generations(heap, recording) {
  const young = [1 / 16, 1 / 4, 1 / 2, 3 / 4].map((share) => share * heap.size).filter((size) => isRoomy(recording)(heap.size - size));
  const around = (name, others) => name in heap && {[`heap.${name}`]: ascending([...others, heap[name]])};
  return {...youngAxis(heap, () => sizes(young, heap.youngSize)), ...around('survivorRatio', [2, 8]), ...around('maxTenuringThreshold', [1, 15])};
}

function smallerHeaps(heap, recording) {
  const smaller = [1 / 4, 3 / 8, 1 / 2, 3 / 4].map((share) => share * heap.size).filter(isRoomy(recording));
  const least = smaller[0] ?? heap.size;
  return {'heap.size': sizes(smaller, heap.size), ...youngAxis(heap, () => sizes([least / 8, least / 4, least / 2]))};
}

/** `vary` takes the present heap and the recording. A goal that `needsLimit` has no meaning without one on the longest pause. */
const GOALS = [
  {key: 'total', title: 'Least time in pauses', noun: 'time in pauses', measure: 'result.predicted.pauseMillis', vary: generations},
  {key: 'longest', title: 'Shortest worst pause', noun: 'longest pause', measure: LONGEST_PAUSE, vary: generations},
  {key: 'heap', title: 'Smallest heap within a pause limit', noun: 'heap', measure: 'heap.size', vary: smallerHeaps, needsLimit: true},
  {key: 'promotion', title: 'Least promotion', noun: 'promotion', measure: 'result.promotedBytes', vary: generations},
];

export const goalsFor = (run) => GOALS.filter(({measure, needsLimit}) => run.result.predicted || !(needsLimit || isPredicted(measure)));

export const goalMeasuring = (path) => GOALS.find(({measure}) => measure === path);
