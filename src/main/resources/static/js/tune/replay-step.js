// The replay under the program's present flags, and how well it agrees with the log.

import {PREDICTED_TIMES} from '../compare/compare-tables.js';
import {FLAGS_FIELD} from '../heaps/heap-fields.js';
import {describeHeap} from '../heaps/heap-summary.js';
import {GC_LOG} from '../inputs/gc-log.js';
import {headline} from '../runs/run-figures.js';
import {path, Problem} from '../shell/api.js';
import {h} from '../shell/dom.js';
import {bytes, change, count, formatOf, labelOf} from '../shell/format.js';
import {go} from '../shell/router.js';
import {caveats, chips, notice, verdictBox, warnings} from '../widgets/basics.js';
import {aligned, Chart, line, spanAxis} from '../widgets/chart.js';
import {inputField} from '../widgets/described-field.js';
import {requestForm} from '../widgets/form.js';
import {awaitJob, givenRequest, isActive, jobError, jobPath, statusBadge} from '../widgets/job.js';
import {showPrediction} from '../widgets/predicted.js';
import {numberColumn, plainTable, textColumn} from '../widgets/table.js';
import {replayRequest, tuneRoute} from './choices.js';

const VERDICTS = {
  agrees: ['good', 'The replay agrees with the log'],
  roughly: ['warn', 'The replay agrees roughly with the log'],
  disagrees: ['bad', 'The replay disagrees with the log'],
  flags_differ: ['warn', 'The log was taken with other flags'],
};

const FIGURE_NAMES = {promotedBytes: 'Promoted', meanSurvivorBytes: 'Survivors, on average', meanAfterBytes: 'In use after a pause, on average'};

export async function replayStep(context, {recording, log, run, inputs}) {
  const {api} = context;
  const {label, workload, ...usual} = replayRequest(recording, log);
  const {heap, calibration} = run ? await givenRequest(api, 'runs', run.id) : usual;
  const hint = log ? 'Filled in with what the log shows. Add any that a log cannot show, such as -XX:MaxGCPauseMillis.' : 'Paste the command line that your program runs with now, and name its collector: most JVMs choose G1.';
  const form = requestForm(api, {
    groups: [{
      title: 'Your present settings',
      fields: [
        {...FLAGS_FIELD, path: 'heap.jvmFlags', fallback: 'such as -XX:+UseG1GC -Xmx2g', hint},
        {...inputField('calibration.input', 'Predict pauses by', 'no log', inputs, [GC_LOG.kind], null), wide: true},
      ],
    }],
    initial: {heap, calibration},
    action: 'Replay',
    request(values) {
      if (!values.heap) {
        throw new Problem('Give your program’s flags: at least its collector and its heap’s size.', {field: 'heap.jvmFlags'});
      }
      return {url: '/runs', body: {label, workload, ...values}};
    },
    blame: ({field}) => (field?.startsWith('heap') ? 'heap.jvmFlags' : field),
    done: (started) => go(tuneRoute({recording, log, run: started})),
  });
  if (!run) {
    return {content: form};
  }
  if (isActive(run)) {
    return awaitJob(context, 'runs', run);
  }
  const hasSucceeded = run.status === 'succeeded';
  return {
    content: [
      h('div.summary', statusBadge(run), chips(describeHeap(run.heap)), h('a', {href: `#${jobPath('runs', run)}`}, 'See the run')),
      jobError(run),
      hasSucceeded && (log ? await validation(context, run, log) : [notice('warn', 'With no log, nothing has checked this replay.'), headline(run)]),
      hasSucceeded && presentPauses(run),
      caveats('What the replay rests on', [...run.warnings, ...run.result?.warnings ?? []]),
      h('details', {open: !hasSucceeded}, h('summary', 'Replay with other flags'), form),
    ],
  };
}

function presentPauses(run) {
  return run.result.predicted && h('p',
    PREDICTED_TIMES.map(([figure, label]) => [`${label}: `, h('strong', showPrediction(run, figure) ?? 'unknown'), '. ']),
    h('span.muted', 'These are fitted to the log, so matching it proves nothing.'));
}

/** The service's comparison of a run with a log, or its refusal to make one. */
export function validate(api, run, log) {
  return api.get(path`/runs/${run.id}/validation?log=${log.name}`)
    .catch((problem) => (problem.status === 400 ? problem : Promise.reject(problem)));
}

async function validation({api, signal}, run, log) {
  const answer = await validate(api, run, log);
  if (answer instanceof Problem) {
    return verdictBox('bad', 'The replay cannot be held against this log', answer.message);
  }
  const chart = new Chart(signal, 'Occupancy after each collection, in the log and in the replay');
  chart.update(occupancy(answer.series));
  const differing = answer.flags.filter(({same}) => same === false).map((flag) => ({...flag, error: null}));
  return [
    verdictBox(...VERDICTS[answer.verdict], answer.summary),
    h('div.columns',
      h('div', h('h3', 'Side by side'), sideBySide([...differing, ...answer.figures.filter((figure) => figure.log !== 0 || figure.run !== 0)]),
        answer.scale !== 1 && h('p.note', `The replay’s totals are multiplied by ${answer.scale}, so that both allocate the same.`)),
      h('div', h('h3', 'In use after each collection, by the bytes allocated'), chart.element)),
    answer.warnings.length > 0 && h('div.stack.tight', warnings(answer.warnings)),
  ];
}

function sideBySide(rows) {
  const shown = (side) => ({name, [side]: value}) => {
    if (typeof value !== 'number') {
      return String(value ?? '–');
    }
    return formatOf(name) === bytes ? bytes(Math.round(value)) : count(Math.round(value * 10) / 10);
  };
  return plainTable('The log and the replay', [
    {...textColumn('Figure', ({name}) => FIGURE_NAMES[name] ?? labelOf(name)), isLead: true},
    {title: 'Log', numeric: true, cell: shown('log')},
    {title: 'Replay', numeric: true, cell: shown('run')},
    numberColumn('Error', (row) => row.error, change),
  ], rows);
}

function occupancy({log, run}) {
  const points = [log, run].map((all) => all.filter((point) => point.afterBytes !== null).map((point) => [point.allocatedBytes, point.afterBytes]));
  return points.flat().length === 0
    ? 'There is no collection to show.'
    : {x: spanAxis('Allocated', bytes), y: {format: bytes}, series: [line(0, 'Log'), line(1, 'Replay')], data: aligned(points)};
}
