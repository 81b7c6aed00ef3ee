// A sweep's points as a table, on the page and as a file.

import {h, save} from '../shell/dom.js';
import {formatOf, millis, sizeOf, words} from '../shell/format.js';
import {badge} from '../widgets/basics.js';
import {isPredicted, rangeAt} from '../widgets/predicted.js';
import {settingName, showSetting} from '../widgets/settings.js';
import {numberColumn, textColumn} from '../widgets/table.js';
import {finishedRepeats, isOneRepeat, measure} from './measures.js';

/** Each column also has `raw`, which is what a file gets. `standings` are by point. */
export function pointColumns(sweep, measured, standings) {
  const figure = (title, path, part = 'median') => {
    const raw = (point) => measure(sweep, point, path)?.[part];
    return {...numberColumn(isOneRepeat(sweep, path) ? `${title} (one repeat)` : title, raw, formatOf(path)), raw};
  };
  const setting = (path) => ({
    // Sizes sort by their bytes, so that 512k comes before 1m.
    ...textColumn(settingName(path), ({values}) => sizeOf(plain(values[path])), ({values}) => showSetting(path, values[path])),
    raw: ({values}) => plain(values[path]),
  });
  const remarks = (point) => [
    point.error && words(point.error.kind),
    point.status !== 'succeeded' && finishedRepeats(point).length > 0 && `${finishedRepeats(point).length} of ${sweep.repeats} repeats`,
    ...standings.get(point.point)?.remarks ?? [],
  ].filter(Boolean);
  const rank = (point) => standings.get(point.point)?.rank;
  const mark = (point) => standings.get(point.point)?.mark;
  const status = (point) => h('span.standing',
    badge(point.status),
    mark(point) && h('strong', mark(point)),
    remarks(point).map((text) => h('span.muted', {title: point.error?.message}, text)));
  const rangeEnd = (title, end) => {
    const raw = (point) => measure(sweep, point, measured) && rangeAt(point, measured)?.[end];
    return {...numberColumn(title, raw, millis), raw};
  };
  const name = measured.replace(/^\w+\./, '');
  const isSpread = sweep.repeats > 1 && !isOneRepeat(sweep, measured);
  return [
    ...(sweep.objective ? [{...numberColumn('Rank', rank), raw: rank}] : []),
    ...Object.keys(sweep.vary).map(setting),
    {
      ...textColumn('Status', (point) => point.status, status),
      isLead: true,
      raw: (point) => [point.status, mark(point), ...remarks(point)].filter(Boolean).join('; '),
    },
    ...(isSpread
      ? [figure(`Median ${name}`, measured), figure('Least', measured, 'min'), figure('Greatest', measured, 'max')]
      : [figure(name, measured)]),
    ...(isPredicted(measured) ? [rangeEnd('Range from', 'low'), rangeEnd('Range to', 'high')] : []),
    figure('Young', 'result.youngCollections'),
    figure('Full', 'result.fullCollections'),
  ];
}

const plain = (value) => (typeof value === 'object' ? JSON.stringify(value) : value);

/** The table's own figures, in bytes and milliseconds. */
export function saveTable(columns, points, fileName) {
  const rows = [columns.map(({title}) => title), ...points.map((point) => columns.map(({raw}) => raw(point) ?? ''))];
  save(new Blob(rows.map((row) => `${row.map(csvCell).join(',')}\r\n`), {type: 'text/csv'}), fileName);
}

function csvCell(value) {
  // A spreadsheet runs text that begins like a formula, as JVM flags do, unless ' comes first.
  const text = typeof value === 'string' && /^([\t\r\n]|\s*[=+\-@])/.test(value) ? `'${value}` : String(value);
  return /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
