// A form's field, made from the service's description of it.

import {jvmSize} from '../shell/format.js';
import {field} from './field.js';

const CONTROLS = {switch: 'checkbox', choice: 'select', input: 'select'};

/** `churn.storesPerMiB` is "Churn stores per MiB", and `maxGCPauseMillis` "Max GC pause millis". */
function labelOf(name) {
  const parts = name.match(/MiB|CSet|[A-Z]{2,}(?![a-z])|[A-Z]?[a-z0-9]+/g);
  const text = parts.map((part) => (/^.[a-z0-9]*$/.test(part) ? part.toLowerCase() : part)).join(' ');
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
