// What people tune for, each as a sweep to begin with. The values lie around the present ones.

import {jvmSize} from '../shell/format.js';

const MIB = 1024 * 1024;

/** Below this many times its live size, a heap does little but collect. */
const LEAST_HEADROOM = 1.25;

/** In whole MiB, but for the present size, in order and once each. */
function sizes(amounts, present) {
  const all = [...amounts.map((amount) => Math.max(1, Math.round(amount / MIB)) * MIB), ...(present ? [present] : [])];
  return [...new Set(all)].toSorted((a, b) => a - b).map(jvmSize);
}

/** The settings that trade copying against promotion, as far as the collector has them. */
function youngSettings({heap}, collector) {
  const around = (name, others) => [...new Set([...others, heap[name]])].toSorted((a, b) => a - b);
  const all = {
    youngSize: sizes([1 / 16, 1 / 4, 1 / 2].map((share) => share * heap.size), heap.youngSize),
    survivorRatio: around('survivorRatio', [2, 8]),
    maxTenuringThreshold: around('maxTenuringThreshold', [1, 15]),
  };
  return Object.fromEntries(collector.settings.filter(({name}) => name in all).map(({name}) => [`heap.${name}`, all[name]]));
}

function smallerHeaps({heap}, recording) {
  const smaller = [1 / 4, 3 / 8, 1 / 2, 3 / 4].map((share) => share * heap.size).filter((size) => size > LEAST_HEADROOM * recording.maxLiveBytes);
  const least = smaller[0] ?? heap.size;
  return {'heap.size': sizes(smaller, heap.size), 'heap.youngSize': sizes([least / 8, least / 4, least / 2])};
}

const least = (measure) => (run, collector) => ({vary: youngSettings(run, collector), objective: {minimize: measure}});

/** `sweep` takes the replay with the present flags, its collector's description, and the recording. */
const GOALS = [
  {key: 'total', title: 'Least time in pauses', isPredicted: true, sweep: least('result.predicted.pauseMillis')},
  {key: 'longest', title: 'Shortest longest pause', isPredicted: true, sweep: least('result.predicted.maxPauseMillis')},
  {
    key: 'heap',
    title: 'Smallest heap within a pause limit',
    isPredicted: true,
    sweep: (run, _, recording) => ({
      vary: smallerHeaps(run, recording),
      objective: {
        minimize: 'heap.size',
        subjectTo: [{measure: 'result.predicted.maxPauseMillis', atMost: Math.ceil(run.result.predicted.ranges.maxYoungPauseMillis.high)}],
      },
    }),
  },
  {key: 'promotion', title: 'Least promotion', sweep: least('result.promotedBytes')},
];

export const goalsFor = (run) => GOALS.filter(({isPredicted}) => !isPredicted || run.result.predicted);
