// Pauses as marks over time. Each series has a shape as well as a colour.

import {s} from '../shell/dom.js';
import {millis} from '../shell/format.js';
import {colour} from '../shell/theme.js';
import {aligned, line, MAX_LINES, spanAxis} from './chart.js';

/** SVG paths around the origin. The first is small and solid, for what is most common. */
const SHAPES = [
  'M-2 0a2 2 0 1 0 4 0a2 2 0 1 0-4 0',
  'M-3.5-3.5h7v7h-7z',
  'M0-4.5L4.5 3.5H-4.5z',
  'M0-5L5 0L0 5L-5 0z',
  'M-4-4L4 4M-4 4L4-4',
  'M-5 0H5M0-5V5',
  'M0 4.5L4.5-3.5H-4.5z',
  'M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0',
];

function marks(index, label) {
  const tint = `series-${index}`;
  const shape = new Path2D(SHAPES[index]);
  const key = s('svg.swatch', {viewBox: '-6 -6 12 12', 'aria-hidden': 'true'},
    s('path', {d: SHAPES[index], style: {stroke: `var(--${tint})`, strokeWidth: 1.5, fill: index === 0 ? `var(--${tint})` : 'none'}}));
  const paths = (plot, series, first, last) => {
    const all = new Path2D();
    for (let i = first; i <= last; i++) {
      if (typeof plot.data[series][i] === 'number') {
        const [x, y] = [plot.valToPos(plot.data[0][i], 'x', true), plot.valToPos(plot.data[series][i], 'y', true)];
        all.addPath(shape, {a: devicePixelRatio, d: devicePixelRatio, e: x, f: y});
      }
    }
    return {stroke: all, fill: index === 0 ? all : null};
  };
  return line(index, label, {key, paths, dash: [], fill: () => colour(tint)});
}

/** `groups` are pairs of a label and its pauses, each with `startMillis` and `millis`. */
export function pausePlot(groups, x = spanAxis('Time', millis)) {
  const shown = groups.slice(0, MAX_LINES);
  return {
    x,
    y: {format: millis},
    series: shown.map(([label], index) => marks(index, label)),
    data: aligned(shown.map(([, pauses]) => pauses.map((pause) => [pause.startMillis, pause.millis]))),
  };
}
