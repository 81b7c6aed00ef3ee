// The tables of a comparison. Each has a row for a setting or figure, and a column for each run.

import {h} from '../shell/dom.js';
import {change, formatOf, plural} from '../shell/format.js';
import {valueAt} from '../shell/paths.js';
import {empty} from '../widgets/basics.js';
import {isPredicted, isWithinError, rangeAt, showRange} from '../widgets/predicted.js';
import {differingPaths, settingName, showSetting} from '../widgets/settings.js';
import {plainTable} from '../widgets/table.js';

export const PREDICTED_TIMES = [
  ['result.predicted.pauseMillis', 'Predicted time in pauses'],
  ['result.predicted.maxPauseMillis', 'Predicted longest pause'],
];

const HOST_TIMES = [
  ['timing.pauseMillis', 'Time in pauses on this host'],
  ['timing.pauses.maxMillis', 'Longest pause on this host'],
  ['timing.cardScanMillis', 'Card scanning on this host'],
  ['timing.wallMillis', 'The whole run on this host'],
];

/** By the start of a path, the setting that decides which others there are. */
const OWNERS = {'heap.': 'heap.collector', 'run.workload.': 'run.workload.type'};

export function settingTable(entries) {
  const isKnown = (entry, path) => entry.isHeapKnown || entry.settings.has(path) || !path.startsWith('heap.');
  const differsAmong = (path, counts) => differingPaths(entries.filter(counts).map(({settings}) => settings)).includes(path);
  const paths = differingPaths(entries.map(({settings}) => settings)).filter((path) => differsAmong(path, (entry) => isKnown(entry, path)));
  const cell = (entry) => (path) => {
    if (!entry.settings.has(path)) {
      return h('span.muted', isKnown(entry, path) ? '–' : 'unknown');
    }
    return h('span.user-text', showSetting(path, entry.settings.get(path)));
  };
  const table = (label, rows) => plainTable(label, [
    {title: 'Setting', isLead: true, cell: (path) => h('span.user-text', path === 'heap.name' ? 'heap' : settingName(path))},
    ...entries.map((entry) => ({title: entry.name, cell: cell(entry)})),
  ], rows);
  // Another collector or workload brings many settings of its own, which would bury the rest.
  const isBrought = (path) => Object.entries(OWNERS).some(([prefix, owner]) => path.startsWith(prefix) && paths.includes(owner))
    && !differsAmong(path, (entry) => entry.settings.has(path));
  const {false: main = [], true: brought = []} = Object.groupBy(paths, isBrought);
  return [
    main.length === 0 ? empty('None that is known.') : table('Settings that differ', main),
    brought.length > 0 && h('details',
      h('summary.muted', `${plural(brought.length, 'setting')} that only some of these runs have`),
      table('Settings of only some runs', brought)),
  ];
}

/** The predicted times, and every counter that a collector describes, as pairs of a path and its meaning. */
export function allFigures({collectors}) {
  return [...PREDICTED_TIMES, ...new Map(collectors.flatMap(({counters}) => counters).map(({path, help}) => [`result.${path}`, help]))];
}

/** Without changes from the first, which would make noise look like a finding. */
export const hostTimes = (entries) => plainTable('Times on this host', [
  {title: 'Time', isLead: true, cell: ([, help]) => h('span.user-text', help)},
  ...entries.map(({name, run}) => ({title: name, numeric: true, cell: ([path]) => (run.timing ? formatOf(path)(valueAt(run, path)) : '–')})),
], HOST_TIMES);

/** Each entry has a `name` and a `run`. A figure that is 0 in all of them is left out. */
export function figureTable(figures, entries) {
  const rows = figures.filter(([path]) => entries.some(({run}) => valueAt(run, path)));
  const cell = (entry) => ([path]) => {
    const [base, value] = [entries[0], entry].map(({run}) => valueAt(run, path) ?? null);
    if (value === null) {
      return isPredicted(path) && entry.run.result?.predicted ? 'unknown' : '–';
    }
    const isRival = entry !== entries[0] && base !== null;
    const range = rangeAt(entry.run, path);
    return [
      formatOf(path)(value),
      isRival && h('span.change', changeFrom(base, value)),
      range && h('span.range', showRange(range), isRival && base !== value && isWithinError(entries[0].run, entry.run, path) && ': a tie'),
    ];
  };
  if (rows.length === 0) {
    return empty('Shown as each run ends.');
  }
  return plainTable('Figures', [
    {title: 'Figure', isLead: true, cell: ([, help]) => h('span.user-text', help)},
    ...entries.map((entry) => ({title: entry.name, numeric: true, cell: cell(entry)})),
  ], rows);
}

function changeFrom(base, value) {
  if (base === value) {
    return 'same';
  }
  return base === 0 ? 'from 0' : change(value / base - 1);
}
