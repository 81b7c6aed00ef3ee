// Turns a run's collection records into plots over time.

import {s} from '../shell/dom.js';
import {bytes, count, millis} from '../shell/format.js';
import {colour} from '../shell/theme.js';
import {statePattern, stateSquare, STATES} from '../widgets/cell-states.js';
import {line} from '../widgets/chart.js';

const sum = (values) => values.reduce((total, value) => total + value, 0);

function endOf({timing}) {
  const last = timing.pauses.at(-1);
  return last ? last.startMillis + last.millis : timing.startMillis;
}

/** All three plots span the same time, until the user drags out a part of one. */
function timeAxis(records) {
  const end = endOf(records.at(-1)) * 1.02;
  const isAll = ({data: [times]}, min, max) => times[0] === times.at(-1) || (min === times[0] && max === times.at(-1));
  return {label: 'Time', format: millis, range: (plot, min, max) => (isAll(plot, min, max) ? [0, end] : [min, max])};
}

/** The saw-tooth: used bytes at the start and the end of each collection. */
export function occupancy(records) {
  const edges = (pick) => records.flatMap(({spaces}) =>
    ['beforeBytes', 'afterBytes'].map((edge) => sum(spaces.filter(pick).map((space) => space[edge]))));
  const hasOld = records[0].spaces.some(({name}) => name === 'old');
  return {
    x: timeAxis(records),
    y: {format: bytes},
    series: [line(0, 'Heap', {fill: () => colour('wash')}), ...(hasOld ? [line(1, 'Old space')] : [])],
    data: [
      records.flatMap((record) => [record.timing.startMillis, endOf(record)]),
      edges(() => true),
      ...(hasOld ? [edges((space) => space.name === 'old')] : []),
    ],
  };
}

export function pauses(records) {
  const all = records.flatMap(({kind, timing}) => timing.pauses.map((pause) => ({kind, ...pause})));
  const dots = (index, label, size, isSolid) => {
    const tint = `series-${index}`;
    const key = s('svg.swatch', {viewBox: '0 0 12 12', 'aria-hidden': 'true'},
      s('circle', {cx: 6, cy: 6, r: size / 2, style: {stroke: `var(--${tint})`, strokeWidth: 1.5, fill: isSolid ? `var(--${tint})` : 'none'}}));
    const points = {show: true, size, width: 1.5, fill: () => colour(isSolid ? tint : 'surface')};
    return line(index, label, {key, points, paths: () => null});
  };
  return {
    x: timeAxis(records),
    y: {format: millis},
    series: [dots(0, 'Young', 5, true), dots(1, 'Full', 9, false)],
    data: [
      all.map((pause) => pause.startMillis),
      ...['young', 'full'].map((kind) => all.map((pause) => (pause.kind === kind ? pause.millis : null))),
    ],
  };
}

/** Stacked areas. Each is filled down to zero, so the tallest is drawn first. */
export function cellStates(records) {
  const names = STATES.map(({name}) => name);
  const ends = records.map(endOf);
  // One record would make an area without a width.
  const shown = records.length === 1 ? [records[0], records[0]] : records;
  return {
    x: timeAxis(records),
    y: {format: count},
    isStacked: true,
    series: names.map((name) => ({
      label: name,
      key: stateSquare(name),
      width: 0,
      points: {show: false},
      fill: () => statePattern(name),
      value: (_, __, ___, index) => (index === null ? '' : count(shown[index].cells[name])),
    })),
    data: [
      records.length === 1 ? [ends[0], ends[0] * 1.02] : ends,
      ...names.map((_, first) => shown.map(({cells}) => sum(names.slice(first).map((name) => cells[name])))),
    ],
  };
}
