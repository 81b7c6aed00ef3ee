// A measure against one varied setting, with a line for each combination of the others.

import {formatOf} from '../shell/format.js';
import {colour} from '../shell/theme.js';
import {line, MAX_LINES} from '../widgets/chart.js';
import {rangeAt} from '../widgets/predicted.js';
import {settingName, showSetting, showSettings} from '../widgets/settings.js';
import {measure} from './measures.js';

const MAX_TICKS = 12;

/** Gives the plot, and how many lines were left out of it. */
export function sweepPlot(sweep, points, xPath, yPath) {
  const settings = sweep.vary[xPath];
  const places = new Map(settings.map((value, i) => [JSON.stringify(value), i]));
  const groups = [...Map.groupBy(points, ({values: {[xPath]: _, ...others}}) => showSettings(others))];
  const lines = groups.slice(0, MAX_LINES).map(([label, members]) => {
    const spreads = settings.map(() => null);
    for (const point of members) {
      const [spread, range] = [measure(sweep, point, yPath), rangeAt(point, yPath)];
      spreads[places.get(JSON.stringify(point.values[xPath]))] = spread && range ? {...spread, min: range.low, max: range.high} : spread;
    }
    return {label: label || yPath, spreads};
  });
  const format = formatOf(yPath);
  const tick = (x) => (Math.round(x) in settings ? showSetting(xPath, settings[Math.round(x)]) : '');
  const indices = settings.map((_, i) => i);
  // Each line stands a little to the side of the next, so that their whiskers do not overlap.
  const dodge = Math.min(0.4 / lines.length, 0.01 * settings.length);
  const place = (index, lineIndex) => index + (lineIndex - (lines.length - 1) / 2) * dodge;
  const across = (valueOf) => indices.flatMap((index) => lines.map((_, lineIndex) => valueOf(index, lineIndex)));
  const plot = {
    // Settings are evenly spaced, in the order given: they are often powers of two, or names.
    x: {
      label: settingName(xPath),
      format: tick,
      range: () => [-0.4, settings.length - 0.6],
      axis: {splits: () => indices.filter((i) => i % Math.ceil(settings.length / MAX_TICKS) === 0)},
    },
    y: {format, top: Math.max(0, ...lines.flatMap(({spreads}) => spreads.map((spread) => spread?.max ?? 0)))},
    series: lines.map(({label, spreads}, i) => line(i, label, {
      width: 2,
      points: {show: true, size: 7, fill: () => colour(`series-${i}`)},
      value: (_, __, ___, at) => (at === null ? '' : showSpread(spreads[Math.floor(at / lines.length)], format)),
    })),
    // uPlot draws a line on past undefined, but breaks it at null.
    data: [
      across(place),
      ...lines.map(({spreads}, own) => across((index, i) => (i === own ? spreads[index]?.median ?? null : undefined))),
    ],
    decorate: (drawn) => whiskers(drawn, lines, place),
  };
  return {plot, omitted: groups.length - lines.length};
}

function showSpread(spread, format) {
  if (!spread) {
    return '–';
  }
  return format(spread.median) + (spread.min < spread.max ? ` (${format(spread.min)} to ${format(spread.max)})` : '');
}

function whiskers(plot, lines, place) {
  const pen = plot.ctx;
  const cap = 5 * devicePixelRatio;
  pen.save();
  pen.setLineDash([]);
  pen.lineWidth = 1.5 * devicePixelRatio;
  lines.forEach(({spreads}, i) => {
    pen.strokeStyle = colour(`series-${i}`);
    spreads.forEach((spread, index) => {
      if (plot.series[i + 1].show && spread && spread.min < spread.max) {
        const x = plot.valToPos(place(index, i), 'x', true);
        const [low, high] = [spread.min, spread.max].map((value) => plot.valToPos(value, 'y', true));
        pen.stroke(new Path2D(`M${x} ${low}V${high}M${x - cap} ${low}h${2 * cap}M${x - cap} ${high}h${2 * cap}`));
      }
    });
  });
  pen.restore();
}
