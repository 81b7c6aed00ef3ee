// One sweep: its winners, its plot and its points. The URL keeps what is plotted (`x`, `y`).

import {describeHeap} from '../heaps/heap-fields.js';
import {path} from '../shell/api.js';
import {h, refresh} from '../shell/dom.js';
import {count, formatOf, plural, words} from '../shell/format.js';
import {remember} from '../shell/router.js';
import {badge, button, chips, notice, panel} from '../widgets/basics.js';
import {Chart} from '../widgets/chart.js';
import {isActive, jobFrame, jobPath, shortId} from '../widgets/job.js';
import {numberColumn, Table, textColumn} from '../widgets/table.js';
import {measure, MEASURES, objectiveOf, settingName, showSetting, showSettings} from './measures.js';
import {sweepPlot} from './sweep-chart.js';

const SHOWN_RANKINGS = 8;

export async function sweepView(context) {
  const {api, signal, id, query} = context;
  let sweep = await api.get(path`/sweeps/${id}`);
  let points = [];
  const url = jobPath('sweeps', sweep);
  const paths = Object.keys(sweep.vary);
  const measures = [...new Set([objectiveOf(sweep) ?? MEASURES[0], ...MEASURES])];
  const frame = jobFrame(context, 'sweeps', sweep, {
    title: [`Sweep of ${paths.map(settingName).join(' × ') || 'one setting'}`, h('span.id', shortId(sweep))],
    summary: chips([sweep.run.workload?.type, ...describeHeap(sweep.heap), plural(sweep.repeats, 'repeat')]),
    actions: [
      h('a.button', {href: path`#/new-sweep?like=${id}`}, 'Edit and run again'),
      button('Download CSV', () => api.download(`${url}/points.csv`, `sweep-${id}.csv`)),
    ],
  });
  const chooser = (label, options, key) => h('select', {
    'aria-label': label,
    onchange: () => {
      remember({x: x.value, y: y.value});
      draw();
    },
  }, options.map((value) => h('option', {value, selected: value === query.get(key)}, value)));
  const x = chooser('Setting', paths, 'x');
  const y = chooser('Measure', measures, 'y');
  const chart = new Chart(signal, 'The measure against the setting; the table of points has the same figures', 320);
  const caption = h('span');
  const winners = h('div.stack.tight');
  const table = new Table({label: 'Points', whenEmpty: 'None yet.', rowClass: (point) => rankingLedBy(sweep, point) && 'current'});

  function draw() {
    table.update(points, columns(sweep, y.value));
    if (paths.length === 0) {
      chart.clear('Nothing is varied.');
    } else if (!points.some((point) => point.status === 'succeeded')) {
      chart.clear(isActive(sweep) ? 'Waiting for the first point.' : 'No point succeeded.');
    } else {
      const {plot, omitted} = sweepPlot(sweep, points, x.value, y.value);
      chart.update(plot);
      refresh(caption,
        sweep.repeats > 1 && `medians of ${sweep.repeats} repeats, with whiskers from least to greatest`,
        omitted > 0 && ` · ${plural(omitted, 'more line')} only in the table`);
    }
  }

  context.show(`Sweep ${shortId(sweep)}`,
    frame.elements,
    winners,
    panel('Plot', caption, h('div.toolbar', y, h('span.muted', 'against'), x), chart.element),
    panel('Points', null, table.element));
  await frame.follow(async (job) => {
    const hasChanged = points.length === 0 || job.progress !== sweep.progress || job.status !== sweep.status;
    sweep = job;
    if (hasChanged) {
      points = await api.all(`${url}/points`);
      draw();
    }
    refresh(winners, sweep.result && verdicts(sweep.result));
  });
}

function rankingLedBy(sweep, point) {
  return sweep.result?.rankings.find(({points}) => points[0]?.point === point.point);
}

function standing(ranking) {
  return ranking.distinguishable ? h('strong', '★ best') : h('span.muted', '☆ first, but not clearly');
}

function verdicts({rankings, winnerChanges}) {
  const left = rankings.length - SHOWN_RANKINGS;
  return [
    rankings.slice(0, SHOWN_RANKINGS).map(({run, summary, distinguishable, jvmFlags}) =>
      notice(distinguishable ? 'good' : 'idle', Object.keys(run).length > 0 && h('strong', `${showSettings(run)}: `), summary,
        jvmFlags && [' Its JVM flags: ', h('code', jvmFlags)])),
    left > 0 && h('p.muted', `The table marks the best points of ${plural(left, 'more ranking')}.`),
    winnerChanges.slice(0, SHOWN_RANKINGS).map(({from, to, bestBefore, bestAfter, distinguishable}) => notice('warn',
      `From ${showSettings(from)} to ${showSettings(to)}, the winner changes from ${showSettings(bestBefore)} to ${showSettings(bestAfter)}`,
      distinguishable ? '.' : ', but within the noise.')),
  ];
}

function columns(sweep, measured) {
  const part = (title, key) => numberColumn(title, (point) => measure(sweep, point, measured)?.[key], formatOf(measured));
  const status = (point) => h('span.keyed',
    badge(point.status),
    rankingLedBy(sweep, point) && standing(rankingLedBy(sweep, point)),
    point.error && h('span.muted', {title: point.error.message}, words(point.error.kind)));
  return [
    ...Object.keys(sweep.vary).map((varied) => textColumn(
      settingName(varied),
      (point) => sortKey(point.values[varied]),
      (point) => showSetting(varied, point.values[varied]))),
    textColumn('Status', (point) => point.status, status),
    part(measured.replace(/^\w+\./, ''), 'median'),
    ...(sweep.repeats > 1 ? [part('Least', 'min'), part('Greatest', 'max')] : []),
    numberColumn('Young', (point) => point.result?.youngCollections, count),
    numberColumn('Full', (point) => point.result?.fullCollections, count),
  ];
}

/** Sizes sort by their bytes, so that 512k comes before 1m. */
function sortKey(value) {
  const [, digits, unit] = /^(\d+)([kmgt])$/i.exec(value) ?? [];
  if (unit) {
    return digits * 1024 ** ' kmgt'.indexOf(unit.toLowerCase());
  }
  return typeof value === 'number' ? value : JSON.stringify(value);
}
