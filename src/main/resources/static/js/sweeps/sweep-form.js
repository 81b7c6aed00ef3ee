// The form for a sweep: what to vary, and what to look for.

import {Problem} from '../shell/api.js';
import {plural} from '../shell/format.js';
import {field} from '../widgets/field.js';
import {requestForm} from '../widgets/form.js';
import {LABEL_FIELD} from '../widgets/job.js';
import {objectiveOf} from './measures.js';
import {readValues, writeValues} from './value-lists.js';

const MAX_AXES = 8;
const MAX_BOUNDS = 4;

/**
 * @param {object} options
 * @param {object} options.given the request to begin as
 * @param {string[]} options.settings the paths to suggest varying
 * @param {string[]} options.measures the paths to suggest measuring
 * @param {object[]} [options.groups] the fields for the request's `heap` and `run`
 * @param {object} [options.fixed] a part of the request that has no fields
 */
export function sweepForm(api, {given: {vary = {}, objective, ...shared}, settings, measures, groups = [], fixed = {}, name, done}) {
  const axes = Object.entries(vary ?? {}).map(([setting, values]) => ({setting, values: writeValues(values)}));
  const bounds = objective?.subjectTo ?? [];
  const goal = {direction: objective?.maximize ? 'maximize' : null, measure: objectiveOf({objective})};
  return requestForm(api, {
    groups: [axisGroup(Math.max(MAX_AXES, axes.length), settings), goalGroup(measures), boundGroup(Math.max(MAX_BOUNDS, bounds.length), measures), ...groups],
    initial: {...shared, ...numbered('axes', axes), ...numbered('bounds', bounds), goal},
    action: 'Start sweep',
    name,
    request: (values) => ({url: '/sweeps', body: {...fixed, ...body(values)}}),
    blame,
    done,
  });
}

/** Rows of fields have paths such as `axes.0.setting`. */
const numbered = (name, rows) => rows.length > 0 && {[name]: {...rows}};

/** Each row that is filled in brings up another. `fieldsOf` makes a row's fields. */
function rowsOf(name, rows, fieldsOf) {
  const isUsed = (values, i) => values[name]?.[i] !== undefined;
  return Array.from({length: rows}, (_, i) => fieldsOf(i).map((spec) => ({
    ...spec,
    path: `${name}.${i}.${spec.path}`,
    when: (values) => i === 0 || isUsed(values, i - 1),
    staysWhenFilled: true,
  }))).flat();
}

function axisGroup(rows, options) {
  const readBack = (text) => {
    try {
      const values = readValues(text);
      return `${plural(values.length, 'value')}: ${values.map((value) => JSON.stringify(value)).join(' · ')}`;
    } catch {
      return null;
    }
  };
  const hint = (text) => (text === undefined ? 'Separated by commas, or a JSON array' : readBack(text));
  const fields = rowsOf('axes', rows, (i) => [
    field('setting', `Setting ${i + 1}`, 'text', undefined, {options}),
    field('values', `Values ${i + 1}`, 'text', undefined, {adapt: ({axes}) => ({hint: hint(axes?.[i]?.values)})}),
  ]);
  return {title: 'Vary', layout: 'pairs', fields};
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

function body({axes = {}, bounds = {}, goal = {}, ...shared}) {
  const vary = new Map();
  for (const [i, {setting, values = ''}] of Object.entries(axes)) {
    if (setting === undefined || vary.has(setting)) {
      const problem = setting === undefined ? 'Name the setting that takes these values.' : `${setting} is varied already.`;
      throw new Problem(problem, {field: `axes.${i}.setting`});
    }
    vary.set(setting, readValues(values, `axes.${i}.values`));
  }
  const subjectTo = Object.values(bounds);
  if (goal.measure === undefined && subjectTo.length > 0) {
    throw new Problem('Bounds need an objective.', {field: 'goal.measure'});
  }
  const objective = goal.measure && {[goal.direction ?? 'minimize']: goal.measure, ...(subjectTo.length > 0 && {subjectTo})};
  return {...shared, vary: Object.fromEntries(vary), objective};
}

/** A refusal of a varied setting belongs at its values, not at the field that they replace. */
function blame({field: at = '', message}, {axes = {}, bounds = {}}) {
  const axis = (matches) => Object.keys(axes).find((i) => matches(axes[i].setting));
  const [, bound, part = 'measure'] = /^objective\.subjectTo\[(\d+)](?:\.(\w+))?/.exec(at) ?? [];
  if (bound !== undefined) {
    return `bounds.${Object.keys(bounds)[bound]}.${part}`;
  }
  if (at.startsWith('objective')) {
    return 'goal.measure';
  }
  if (at === 'vary') {
    return `axes.${axis((setting) => message.includes(`"${setting}"`)) ?? 0}.setting`;
  }
  const varied = axis((setting) => at.replace(/^vary\./, '') === setting);
  return varied === undefined ? at : `axes.${varied}.values`;
}
