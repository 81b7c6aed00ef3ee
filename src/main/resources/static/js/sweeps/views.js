// The list of sweeps, and the form for a new one.

import {heapGroups} from '../heaps/heap-fields.js';
import {runGroups} from '../runs/run-fields.js';
import {path, Problem} from '../shell/api.js';
import {loadCatalog} from '../shell/catalog.js';
import {h} from '../shell/dom.js';
import {go} from '../shell/router.js';
import {pageHead} from '../widgets/basics.js';
import {field, parseJson, scalar} from '../widgets/field.js';
import {requestForm, under} from '../widgets/form.js';
import {jobList} from '../widgets/job.js';
import {numberColumn, textColumn} from '../widgets/table.js';
import {MEASURES, objectiveOf, settingName} from './measures.js';

const MAX_AXES = 8;

const FIRST_SWEEP = {
  heap: {youngSize: '8m'},
  run: {workload: {type: 'cache'}},
  vary: {'heap.cardSize': [128, 256, 512, 1024]},
  objective: {minimize: 'timing.cardScanMillis'},
  repeats: 3,
};

export function sweepList(context) {
  return jobList(context, 'sweeps', {
    title: 'Sweeps',
    summary: 'A sweep runs one workload under many settings, each on a fresh heap.',
    actions: h('a.button.primary', {href: '#/new-sweep'}, 'New sweep'),
    columns: [
      textColumn('Varies', (sweep) => Object.keys(sweep.vary).map(settingName).join(' × ')),
      textColumn('Objective', objectiveOf),
      numberColumn('Points', (sweep) => Object.values(sweep.vary).reduce((product, values) => product * values.length, 1)),
    ],
  });
}

/** Begins as the sweep `?like=ID`. */
export async function newSweepView({api, show, query}) {
  const [catalog, inputs, like] = await Promise.all([
    loadCatalog(api),
    api.all('/inputs'),
    query.has('like') ? api.get(path`/sweeps/${query.get('like')}`) : FIRST_SWEEP,
  ]);
  const shared = [...under('run', runGroups(catalog, inputs, () => false)), ...under('heap', heapGroups(catalog))];
  const variable = new Set(shared.flatMap((group) => group.fields.map((spec) => spec.path)));
  const axes = Object.entries(like.vary).map(([setting, values]) => ({setting, values: writeValues(values)}));
  const goal = {direction: like.objective?.maximize ? 'maximize' : null, measure: objectiveOf(like)};
  show('New sweep',
    pageHead('New sweep', 'Every combination of the varied values is run. They replace the settings further down.'),
    requestForm(api, {
      groups: [axisGroup(Math.max(MAX_AXES, axes.length), [...variable]), GOAL_GROUP, ...shared],
      initial: {...like, axes, goal},
      action: 'Start sweep',
      request,
      blame,
      done: (sweep) => go(path`/sweeps/${sweep.id}`),
    }));
}

const GOAL_GROUP = {
  title: 'Objective',
  fields: [
    field('goal.direction', 'Direction', 'select', 'minimize', {options: ['maximize']}),
    field('goal.measure', 'Measure', 'text', 'none', {options: MEASURES, wide: true}),
    field('repeats', 'Repeats', 'number', 1, {hint: 'Times need several'}),
  ],
};

/** Each setting that is filled in brings up a row for another. */
function axisGroup(rows, options) {
  const fields = Array.from({length: rows}, (_, i) => {
    const when = (values) => i === 0 || values.axes?.[i - 1]?.setting !== undefined;
    return [
      field(`axes.${i}.setting`, `Setting ${i + 1}`, 'text', undefined, {options, when}),
      field(`axes.${i}.values`, `Values ${i + 1}`, 'text', undefined, {when, hint: i === 0 && 'Separated by commas, or a JSON array'}),
    ];
  });
  return {title: 'Vary', layout: 'pairs', fields: fields.flat()};
}

function readValues(text, where) {
  if (text.startsWith('[')) {
    return parseJson(text, where);
  }
  const flag = (word) => (/^(true|false)$/i.test(word) ? word.toLowerCase() === 'true' : scalar(word));
  return text.split(',').map((word) => word.trim()).filter(Boolean).map(flag);
}

function writeValues(values) {
  const isPlain = values.every((value) => typeof value !== 'object' && /^[\w.-]+$/.test(value));
  return isPlain ? values.join(', ') : JSON.stringify(values);
}

function request({axes = {}, goal = {}, ...shared}) {
  const vary = new Map();
  for (const [i, {setting, values = ''}] of Object.entries(axes)) {
    if (setting === undefined || vary.has(setting)) {
      const problem = setting === undefined ? 'Name the setting that takes these values.' : `${setting} is varied already.`;
      throw new Problem(problem, {field: `axes.${i}.setting`});
    }
    vary.set(setting, readValues(values, `axes.${i}.values`));
  }
  const objective = goal.measure && {[goal.direction ?? 'minimize']: goal.measure};
  return {url: '/sweeps', body: {...shared, vary: Object.fromEntries(vary), objective}};
}

/** A refusal of a varied setting belongs at its values, not at the field that they replace. */
function blame({field: at = '', message}, {axes = {}}) {
  const axis = (matches) => Object.keys(axes).find((i) => matches(axes[i].setting));
  if (at.startsWith('objective')) {
    return 'goal.measure';
  }
  if (at === 'vary') {
    return `axes.${axis((setting) => message.includes(`"${setting}"`)) ?? 0}.setting`;
  }
  const varied = axis((setting) => at.replace(/^vary\./, '') === setting);
  return varied === undefined ? at : `axes.${varied}.values`;
}
