// uPlot in the page's colours, as wide as its panel.

import uPlot from '/webjars/uplot/dist/uPlot.esm.js';
import {fill, h, onWidth, s} from '../shell/dom.js';
import {bytes, compact, count} from '../shell/format.js';
import {colour, onTheme} from '../shell/theme.js';
import {empty, panel} from './basics.js';

const FONT = '11px system-ui, sans-serif';
const POWERS_OF_TWO = Array.from({length: 50}, (_, power) => 2 ** power);
const WHOLE_STEPS = Array.from({length: 15}, (_, power) => [1, 2, 5].map((step) => step * 10 ** power)).flat();
const DASHES = [[], [7, 4], [2, 3], [10, 3, 2, 3], [14, 5], [4, 7], [10, 3, 2, 3, 2, 3], [1, 6]];

/** How many lines can be told apart. */
export const MAX_LINES = DASHES.length;

/** The `index`th line of a chart. Lines differ in their dashes as well as in colour. */
export function line(index, label, more = {}) {
  const name = `series-${index}`;
  const key = s('svg.line-key', {viewBox: '0 0 26 10', 'aria-hidden': 'true'},
    s('path', {d: 'M0 5H26', 'stroke-dasharray': DASHES[index].join(' '), style: {stroke: `var(--${name})`}}));
  return {
    label,
    key,
    stroke: () => colour(name),
    width: 1.5,
    dash: DASHES[index].map((length) => length * devicePixelRatio),
    points: {show: false},
    ...more,
  };
}

/** An x axis from `start` to `end`, by default the last value, until the user drags out a part. */
export function spanAxis(label, format, end, start = 0) {
  const isAll = ({data: [values]}, min, max) => values[0] === values.at(-1) || (min === values[0] && max === values.at(-1));
  const all = (plot) => [start, start + ((end ?? plot.data[0].at(-1)) - start) * 1.02 || 1];
  return {label, format, range: (plot, min, max) => (isAll(plot, min, max) ? all(plot) : [min, max])};
}

/** The data of a plot whose series each have `[x, y]` points of their own. Equal xs keep their order. */
export function aligned(seriesPoints) {
  const all = seriesPoints.flatMap((points, series) => points.map(([x, y]) => ({series, x, y}))).sort((a, b) => a.x - b.x);
  // uPlot draws a line on past undefined.
  return [all.map(({x}) => x), ...seriesPoints.map((_, own) => all.map(({series, y}) => (series === own ? y : undefined)))];
}

/** A panel with a chart that does not change. A string in place of the plot says why there is none. */
export function chartPanel(signal, title, caption, plot) {
  const chart = new Chart(signal, title);
  chart.update(plot);
  return panel(title, caption, chart.element);
}

function axis(format, more) {
  return {
    font: FONT,
    labelFont: FONT,
    stroke: () => colour('muted'),
    grid: {stroke: () => colour('grid'), width: 1},
    ticks: {show: false},
    values: (_, ticks) => ticks.map(format === count ? compact : format),
    ...(format === bytes && {incrs: POWERS_OF_TWO}),
    ...(format === count && {incrs: WHOLE_STEPS}),
    ...more,
  };
}

/**
 * @typedef {object} Plot
 * @property {{label: string, format: Function, range?: Function, axis?: object}} x
 * @property {{format: Function, top?: number}} y whose axis runs from zero to at least `top`
 * @property {object[]} series uPlot's, each with a `key` element for the legend
 * @property {Array<Array<number | null>>} data the x values, then those of each series
 * @property {boolean} [isStacked] whether series rest on each other, so that none may be hidden
 * @property {(plot: uPlot) => void} [decorate] draws on top
 */

export class Chart {
  #label;
  #height;
  #spec = null;
  #plot = null;

  constructor(signal, label, height = 210) {
    this.#label = label;
    this.#height = height;
    this.element = h('div.chart');
    onWidth(this.element, signal, () => this.#draw());
    onTheme(signal, () => this.#draw());
    signal.addEventListener('abort', () => this.#plot?.destroy());
  }

  /** @param {Plot | string} spec a plot, or a message to show in its place */
  update(spec) {
    this.#spec = typeof spec === 'string' ? null : spec;
    this.#draw();
    if (this.#spec === null) {
      fill(this.element, empty(spec));
    }
  }

  #draw() {
    this.#plot?.destroy();
    this.#plot = null;
    if (this.#spec === null || this.element.clientWidth === 0) {
      return;
    }
    const {x, y, series, data, decorate, isStacked = false} = this.#spec;
    const orBlank = (format) => (_, value) => ((value ?? null) === null ? '' : format(value));
    fill(this.element);
    this.element.classList.toggle('stacked', isStacked);
    this.#plot = new uPlot({
      width: this.element.clientWidth,
      height: this.#height,
      padding: [10, 18, 0, 0],
      cursor: {y: false, points: {show: false}, drag: {x: !x.axis, y: false}},
      scales: {
        x: {time: false, ...(x.range && {range: x.range})},
        y: {range: (_, __, max) => [0, Math.max(max ?? 0, y.top ?? 0) * 1.05 || 1]},
      },
      axes: [axis(x.format, {size: 28, space: 70, ...x.axis}), axis(y.format, {size: 64})],
      series: [{label: x.label, value: orBlank(x.format)}, ...series.map((one) => ({value: orBlank(y.format), ...one}))],
      hooks: {draw: decorate ? [decorate] : []},
    }, data, this.element);
    this.element.querySelectorAll('.u-marker').forEach((marker, i) => marker.replaceWith(series[i - 1]?.key ?? ''));
    Object.assign(this.#plot.ctx.canvas, {role: 'img', ariaLabel: this.#label});
  }
}
