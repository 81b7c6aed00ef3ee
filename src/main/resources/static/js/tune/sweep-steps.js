// The last two steps of tuning: the sweep, and its winner beside the present flags.

import {figureTable} from '../compare/compare-tables.js';
import {collectorOf} from '../shell/catalog.js';
import {h} from '../shell/dom.js';
import {formatOf, sizeOf} from '../shell/format.js';
import {valueAt} from '../shell/paths.js';
import {go} from '../shell/router.js';
import {measuresOf, objectiveOf} from '../sweeps/measures.js';
import {failures, rankings, sweepBadge} from '../sweeps/outcome.js';
import {sweepForm} from '../sweeps/sweep-form.js';
import {button, notice} from '../widgets/basics.js';
import {awaitJob, givenRequest, isActive, jobError, jobPath} from '../widgets/job.js';
import {tuneRoute} from './choices.js';
import {goalsFor} from './goals.js';
import {validate} from './replay-step.js';

const FIGURES = [
  ['result.predicted.pauseMillis', 'Predicted time in pauses'],
  ['result.predicted.maxPauseMillis', 'Predicted longest pause'],
  ['result.youngCollections', 'Young collections'],
  ['result.fullCollections', 'Full collections'],
  ['result.promotedBytes', 'Promoted'],
  ['result.survivorCopiedBytes', 'Copied to survivor spaces'],
  ['heap.size', 'Heap'],
];

export async function sweepStep({api}, {recording, log, run, goal: key, sweep, catalog}) {
  const goals = goalsFor(run);
  const goal = goals.find((candidate) => candidate.key === key) ?? goals[0];
  const collector = collectorOf(catalog, run.heap);
  const {heap, ...replay} = await givenRequest(api, 'runs', run.id);
  const {vary, objective, repeats} = sweep ? await givenRequest(api, 'sweeps', sweep.id) : goal.sweep(run, collector, recording);
  const choose = (candidate) => button(candidate.title, () => go(tuneRoute({recording, log, run, goal: candidate.key})),
    {'aria-pressed': String(candidate === goal)});
  return {
    content: [
      h('div.actions', {role: 'group', 'aria-label': 'Goal'}, goals.map(choose)),
      sweepForm(api, {
        given: {vary, objective, repeats, label: goal.title},
        fixed: {heap, run: replay},
        settings: collector.settings.map(({name}) => `heap.${name}`),
        measures: measuresOf([collector], Boolean(run.result.predicted)),
        done: (started) => go(tuneRoute({recording, log, run, goal: goal.key, sweep: started})),
      }),
    ],
  };
}

export async function flagsStep(context, {log, run, sweep}) {
  const {api} = context;
  if (isActive(sweep)) {
    return awaitJob(context, 'sweeps', sweep);
  }
  const url = jobPath('sweeps', sweep);
  const [points, validation] = await Promise.all([api.all(`${url}/points`), log && validate(api, run, log)]);
  const all = sweep.result?.rankings ?? [];
  // Several rankings are of different loads, which the one replay cannot stand for.
  const winner = all.length === 1 && points.find(({point}) => point === all[0].points[0]?.point);
  const best = winner && {...winner, heap: {size: sizeOf(winner.values['heap.size'] ?? sweep.heap.size)}};
  return {
    content: [
      h('div.summary', sweepBadge(sweep), h('a', {href: `#${url}`}, 'See every point')),
      h('div.stack.tight',
        jobError(sweep),
        !['agrees', 'roughly'].includes(validation?.verdict) && notice('warn', 'No log has confirmed the replay, so this may not hold for your program.'),
        failures(points),
        best && noGain(sweep, run, best),
        rankings(sweep)),
      best && [
        figureTable(FIGURES, [{name: 'Present flags', run}, {name: 'These flags', run: best}]),
        h('p.muted', 'This is a prediction. Run your program with these flags, and look at its log.'),
      ],
    ],
  };
}

/** The present flags need not be among the points, so the best of those may be no better. */
function noGain(sweep, run, best) {
  const path = objectiveOf(sweep);
  const [now, then] = [run, best].map((job) => valueAt(job, path));
  const keepsBounds = (sweep.objective.subjectTo ?? []).every(({measure, atLeast, atMost}) =>
    valueAt(run, measure) >= (atLeast ?? -Infinity) && valueAt(run, measure) <= (atMost ?? Infinity));
  const isNoBetter = typeof now === 'number' && (sweep.objective.maximize ? then <= now : then >= now);
  return isNoBetter && keepsBounds && notice('warn', `No point beats your present flags, which give ${formatOf(path)(now)}.`);
}
