// One sweep: its winners, its plot and its points. The URL keeps what is plotted (`x`, `y`).

import {describeHeap, settingsPanel} from '../heaps/heap-summary.js';
import {path} from '../shell/api.js';
import {collectorOf, loadCatalog} from '../shell/catalog.js';
import {h, refresh} from '../shell/dom.js';
import {plural} from '../shell/format.js';
import {remember} from '../shell/router.js';
import {button, chips, panel} from '../widgets/basics.js';
import {Chart} from '../widgets/chart.js';
import {isActive, jobFrame, jobPath, shortId} from '../widgets/job.js';
import {isPredicted} from '../widgets/predicted.js';
import {settingName} from '../widgets/settings.js';
import {Table} from '../widgets/table.js';
import {isOneRepeat, measure, measuresOf, objectiveOf} from './measures.js';
import {failures, rankings, standings, STARS, sweepBadge} from './outcome.js';
import {pointColumns, saveTable} from './point-table.js';
import {sweepPlot} from './sweep-chart.js';

function describeMarks(sweep, measured) {
  if (isPredicted(measured)) {
    return 'predictions, with whiskers over their 80% ranges';
  }
  return sweep.repeats > 1 && (isOneRepeat(sweep, measured) ? 'one repeat of each point' : 'medians of the repeats, with whiskers from least to greatest');
}

export async function sweepView(context) {
  const {api, signal, id, query} = context;
  const [first, catalog] = await Promise.all([api.get(path`/sweeps/${id}`), loadCatalog(api)]);
  let sweep = first;
  let points = [];
  let marks = new Map();
  const url = jobPath('sweeps', sweep);
  const paths = Object.keys(sweep.vary);
  const collector = collectorOf(catalog, sweep.heap);
  // An objective that is a varied setting would only plot itself.
  const measures = [...new Set([
    objectiveOf(sweep),
    ...(sweep.objective?.subjectTo ?? []).map((bound) => bound.measure),
    ...measuresOf(collector ? [collector] : catalog.collectors, Boolean(sweep.run.calibration)),
  ])].filter((name) => name !== null && !paths.includes(name));
  const frame = jobFrame(context, 'sweeps', sweep, {
    title: `Sweep of ${paths.map(settingName).join(' × ') || 'one setting'}`,
    summary: chips([sweep.run.workload?.type, sweep.run.workload?.input, ...describeHeap(sweep.heap), plural(sweep.repeats, 'repeat')]),
    actions: h('a.button', {href: path`#/new-sweep?like=${id}`}, 'Edit and run again'),
    outcome: sweepBadge,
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
  const outcome = h('div.stack.tight');
  const table = new Table({label: 'Points', whenEmpty: 'None yet.', rowClass: (point) => marks.get(point.point)?.isFirst && 'current'});
  const columns = () => pointColumns(sweep, y.value, marks);

  function draw() {
    table.update(points, columns());
    refresh(outcome, failures(points), rankings(sweep));
    refresh(caption);
    if (paths.length === 0) {
      chart.update('Nothing is varied.');
    } else if (!points.some((point) => measure(sweep, point, y.value))) {
      chart.update(isActive(sweep) ? 'Waiting for the first point.' : 'No point has this measure.');
    } else {
      const {plot, omitted} = sweepPlot(sweep, points, x.value, y.value);
      chart.update(plot);
      refresh(caption, [describeMarks(sweep, y.value), omitted > 0 && `${plural(omitted, 'more line')} only in the table`].filter(Boolean).join(' · '));
    }
  }

  const downloads = h('div.actions',
    button('Download this table', () => saveTable(columns(), table.rows, `sweep-${id}.csv`), {class: 'small'}),
    button(sweep.repeats > 1 ? 'Download every measure, of one repeat each' : 'Download every measure',
      () => api.download(`${url}/points.csv`, `sweep-${id}-measures.csv`), {class: 'small'}));
  context.show(sweep.label ?? `Sweep ${shortId(sweep)}`,
    frame.elements,
    outcome,
    panel('Plot', caption, h('div.toolbar', y, h('span.muted', 'against'), x), chart.element),
    panel('Points', downloads, table.element, sweep.objective && h('p.note', STARS)),
    settingsPanel(sweep.heap, collector));
  await frame.follow(async (job) => {
    const hasChanged = points.length === 0 || job.progress !== sweep.progress || job.status !== sweep.status;
    sweep = job;
    if (hasChanged) {
      points = await api.all(`${url}/points`);
      marks = standings(sweep);
      // The best come first, so that neither the table nor the plot leaves them out.
      const rank = ({point}) => marks.get(point)?.rank ?? points.length + 1;
      points = points.toSorted((a, b) => rank(a) - rank(b));
      draw();
    }
  });
}
