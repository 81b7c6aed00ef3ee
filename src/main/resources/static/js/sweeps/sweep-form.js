// The form for a sweep: what to vary, and what to look for.

import {Problem} from '../shell/api.js';
import {numbered, rowsOf} from '../widgets/field-rows.js';
import {field} from '../widgets/field.js';
import {requestForm} from '../widgets/form.js';
import {LABEL_FIELD} from '../widgets/job.js';
import {axisFields, blameAxis, varyOf} from './axes.js';
import {objectiveOf} from './measures.js';

const MAX_BOUNDS = 4;

/**
 * @param {object} options
 * @param {object} options.given the request to begin as
 * @param {string[]} options.measures the paths to suggest measuring
 * @param {object[]} options.groups the fields for the request's `heap` and `run`, any of which can be varied
 */
export function sweepForm(api, {given: {vary, objective, ...shared}, measures, groups, done}) {
  const axes = axisFields(vary, [...new Set(groups.flatMap(({fields}) => fields.map(({path}) => path)))]);
  const bounds = objective?.subjectTo ?? [];
  const goal = {direction: objective?.maximize ? 'maximize' : null, measure: objectiveOf({objective})};
  return requestForm(api, {
    groups: [axes.group, goalGroup(measures), boundGroup(Math.max(MAX_BOUNDS, bounds.length), measures), ...groups],
    initial: {...shared, ...axes.initial, ...numbered('bounds', bounds), goal},
    action: 'Start sweep',
    request: (values) => ({url: '/sweeps', body: body(values)}),
    blame,
    done,
  });
}

function goalGroup(options) {
  return {
    title: 'Objective',
    fields: [
      field('goal.direction', 'Direction', 'select', 'minimize', {options: ['maximize']}),
      field('goal.measure', 'Measure', 'text', 'none', {options, wide: true, hint: 'Or a varied size, such as heap.size'}),
      field('repeats', 'Repeats', 'number', 1, {hint: 'This host’s times need several'}),
      LABEL_FIELD,
    ],
  };
}

function boundGroup(rows, options) {
  const fields = rowsOf('bounds', rows, (i) => [
    field('measure', `Bounded measure ${i + 1}`, 'text', undefined, {options}),
    field('atLeast', 'At least', 'number', 'any'),
    field('atMost', 'At most', 'number', 'any'),
  ]);
  return {title: 'Bounds on other measures', folded: true, layout: 'triples', fields};
}

function body({axes, bounds = {}, goal = {}, ...shared}) {
  const vary = varyOf(axes);
  const subjectTo = Object.values(bounds);
  if (goal.measure === undefined && subjectTo.length > 0) {
    throw new Problem('Bounds need an objective.', {field: 'goal.measure'});
  }
  const objective = goal.measure && {[goal.direction ?? 'minimize']: goal.measure, ...(subjectTo.length > 0 && {subjectTo})};
  return {...shared, vary, objective};
}

function blame(problem, values) {
  const [, bound, part = 'measure'] = /^objective\.subjectTo\[(\d+)](?:\.(\w+))?/.exec(problem.field) ?? [];
  if (bound !== undefined) {
    return `bounds.${Object.keys(values.bounds)[bound]}.${part}`;
  }
  return problem.field?.startsWith('objective') ? 'goal.measure' : blameAxis(problem, values);
}
