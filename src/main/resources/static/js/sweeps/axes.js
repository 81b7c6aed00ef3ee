// A sweep's `vary`, as rows of a form: a setting and its values.

import {Problem} from '../shell/api.js';
import {plural} from '../shell/format.js';
import {numbered, rowsOf} from '../widgets/field-rows.js';
import {field} from '../widgets/field.js';
import {readValues, writeValues} from './value-lists.js';

const MAX_AXES = 8;

/** Gives the `group` of fields, and their `initial` values. `options` are the paths to suggest. */
export function axisFields(vary, options) {
  const rows = Object.entries(vary ?? {}).map(([setting, values]) => ({setting, values: writeValues(values)}));
  const fields = rowsOf('axes', Math.max(MAX_AXES, rows.length), (i) => [
    field('setting', `Setting ${i + 1}`, 'text', undefined, {options}),
    field('values', `Values ${i + 1}`, 'text', undefined, {adapt: ({axes}) => ({hint: readBack(axes?.[i]?.values)})}),
  ]);
  return {group: {title: 'Vary', layout: 'pairs', fields}, initial: numbered('axes', rows)};
}

function readBack(text) {
  if (text === undefined) {
    return 'Separated by commas, or a JSON array';
  }
  try {
    const values = readValues(text);
    return `${plural(values.length, 'value')}: ${values.map((value) => (typeof value === 'string' ? value : JSON.stringify(value))).join(' · ')}`;
  } catch {
    return null;
  }
}

export function varyOf(axes = {}) {
  const vary = new Map();
  for (const [i, {setting, values = ''}] of Object.entries(axes)) {
    if (setting === undefined || vary.has(setting)) {
      const problem = setting === undefined ? 'Name the setting that takes these values.' : `${setting} is varied already.`;
      throw new Problem(problem, {field: `axes.${i}.setting`});
    }
    vary.set(setting, readValues(values, `axes.${i}.values`));
  }
  return Object.fromEntries(vary);
}

/** A refusal of a varied setting belongs at its values, not at the field that they replace. */
export function blameAxis({field: at = '', message}, {axes = {}}) {
  const axis = (matches) => Object.keys(axes).find((i) => matches(axes[i].setting));
  if (at === 'vary') {
    return `axes.${axis((setting) => message.includes(`"${setting}"`)) ?? 0}.setting`;
  }
  const varied = axis((setting) => at.replace(/^vary\./, '') === setting);
  return varied === undefined ? at : `axes.${varied}.values`;
}
