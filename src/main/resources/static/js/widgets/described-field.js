// A form's field, made from the service's description of it.

import {jvmSize, labelOf} from '../shell/format.js';
import {field} from './field.js';

const CONTROLS = {switch: 'select', choice: 'select', optional: 'checkbox'};

/** A choice among the uploaded files of some kinds. */
export function inputField(path, label, fallback, inputs, kinds, hint = 'Upload files under Inputs') {
  return field(path, label, 'select', fallback, {
    options: inputs.filter(({kind}) => kinds.includes(kind)).map(({name}) => name),
    missing: 'This file has been deleted. Upload it again, or choose another.',
    hint,
  });
}

/** The default in words, if there is one. */
function defaultOf({type, defaultValue, derivation}) {
  if (type === 'switch' && !derivation) {
    return defaultValue ? 'on' : 'off';
  }
  return (type === 'size' && defaultValue ? jvmSize(defaultValue) : defaultValue) ?? derivation ?? undefined;
}

/** `inputs` are the uploaded files, for a field that names one. */
export function describedField(description, inputs = []) {
  const {name, type, help, defaultValue, choices} = description;
  const make = (fallback, more) => field(name, labelOf(name), CONTROLS[type] ?? type, fallback, {hint: help, ...more});
  switch (type) {
    case 'input':
      return inputField(name, labelOf(name), undefined, inputs, choices);
    case 'json':
      return make(undefined, {sample: defaultValue});
    case 'optional':
      return make(undefined, {ticked: {}});
    case 'switch':
    case 'choice':
      // The default is also a choice of its own, which is sent and so wins over pasted flags.
      return make(`${defaultOf(description)} (default)`, {options: choices ?? [true, false]});
    default:
      return make(defaultOf(description));
  }
}
