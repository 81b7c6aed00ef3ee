// A form's field, made from the service's description of it.

import {jvmSize} from '../shell/format.js';
import {field} from './field.js';

const CONTROLS = {switch: 'checkbox', choice: 'select', input: 'select'};

/** `churn.storesPerMiB` is "Churn stores per MiB". */
function labelOf(name) {
  const text = name.replace(/\.|(?<=[a-z0-9])(?=[A-Z])/g, ' ').toLowerCase().replace('mi b', 'MiB');
  return text[0].toUpperCase() + text.slice(1);
}

/** `inputs` are the uploaded files, for a field that names one. */
export function describedField({name, type, help, defaultValue, derivation, choices}, inputs = []) {
  const make = (fallback, more) => field(name, labelOf(name), CONTROLS[type] ?? type, fallback, {hint: help, ...more});
  switch (type) {
    case 'input':
      return make(undefined, {
        options: inputs.filter(({kind}) => choices.includes(kind)).map((input) => input.name),
        hint: 'Upload files under Inputs',
      });
    case 'json':
      return make(undefined, {sample: defaultValue});
    case 'switch':
      // A box that is left alone sends nothing, so it could not turn off what is on by default.
      return defaultValue ? make('true', {type: 'select', options: [false]}) : make(undefined);
    default:
      return make((type === 'size' && defaultValue ? jvmSize(defaultValue) : defaultValue) ?? derivation ?? undefined, {options: choices ?? undefined});
  }
}
