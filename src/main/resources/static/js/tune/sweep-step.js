// The fourth step of tuning: a goal, and the settings to try for it.

import {Problem} from '../shell/api.js';
import {collectorOf} from '../shell/catalog.js';
import {h} from '../shell/dom.js';
import {go} from '../shell/router.js';
import {axisFields, blameAxis, varyOf} from '../sweeps/axes.js';
import {objectiveOf} from '../sweeps/measures.js';
import {button} from '../widgets/basics.js';
import {field} from '../widgets/field.js';
import {requestForm} from '../widgets/form.js';
import {givenRequest} from '../widgets/job.js';
import {rangeAt} from '../widgets/predicted.js';
import {tuneRoute} from './choices.js';
import {goalsFor, LONGEST_PAUSE} from './goals.js';

const LIMIT = {title: 'Limit', fields: [field('limit', 'Longest pause, in ms', 'number', 'none')]};

export async function sweepStep({api}, {recording, log, run, goal: key, sweep, catalog}) {
  const goals = goalsFor(run);
  const goal = goals.find((one) => (sweep ? one.measure === objectiveOf(sweep) : one.key === key)) ?? goals[0];
  const [{heap, ...replay}, last] = await Promise.all([givenRequest(api, 'runs', run.id), sweep && givenRequest(api, 'sweeps', sweep.id)]);
  const axes = axisFields(last?.vary ?? goal.vary(run.heap, recording), collectorOf(catalog, run.heap).settings.map(({name}) => `heap.${name}`));
  // The first limit is one that the present flags surely keep.
  const present = goal.needsLimit && rangeAt(run, LONGEST_PAUSE);
  const limit = last ? last.objective?.subjectTo?.[0]?.atMost : (present && Math.ceil(present.high)) || undefined;
  const choose = (candidate) => button(candidate.title, () => go(tuneRoute({recording, log, run, goal: candidate.key})),
    {'aria-pressed': String(candidate === goal)});
  return {
    content: [
      h('div.actions', {role: 'group', 'aria-label': 'Goal'}, goals.map(choose),
        !run.result.predicted && h('span.muted', 'With a GC log, you could also tune for pause times.')),
      requestForm(api, {
        groups: run.result.predicted ? [axes.group, LIMIT] : [axes.group],
        initial: {...axes.initial, limit},
        action: 'Start sweep',
        request: (values) => ({
          url: '/sweeps',
          body: {label: `${goal.title} for ${recording.name}`.slice(0, 200), heap, run: replay, vary: varyOf(values.axes), objective: objective(goal, values.limit)},
        }),
        blame: (problem, values) => (problem.field?.startsWith('objective.subjectTo') ? 'limit' : blameAxis(problem, values)),
        done: (started) => go(tuneRoute({recording, log, run, sweep: started})),
      }),
    ],
  };
}

function objective({measure, needsLimit}, limit) {
  if (limit === undefined && needsLimit) {
    throw new Problem('Give the longest pause that you can accept.', {field: 'limit'});
  }
  return {minimize: measure, subjectTo: limit === undefined ? undefined : [{measure: LONGEST_PAUSE, atMost: limit}]};
}
