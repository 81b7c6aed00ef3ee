// The values of a varied setting, as text.

import {Problem} from '../shell/api.js';
import {parseJson, scalar} from '../widgets/field.js';

const THOUSANDS = /^\d{1,3}(,\d{3})+$/;

/** `where` is the path of the field, for a refusal. */
export function readValues(text, where) {
  if (text.startsWith('[')) {
    return parseJson(text, where);
  }
  const flag = (word) => (/^(true|false)$/i.test(word) ? word.toLowerCase() === 'true' : scalar(word));
  return text.split(/\s*,\s+/).flatMap((part) => splitAtBareCommas(part, where)).map((word) => word.trim()).filter(Boolean).map(flag);
}

/** A comma with no space after it may also group a number's digits. No value begins with 0, but a group may. */
function splitAtBareCommas(part, where) {
  const digits = part.replace(/[kmgt]$/i, '');
  const hasGroup = /\d,0\d/.test(part);
  if (THOUSANDS.test(digits) && hasGroup) {
    return [part.replaceAll(',', '')];
  }
  if (THOUSANDS.test(digits) || hasGroup) {
    throw new Problem(`${part} may be one number or several. Write numbers without commas, and a space after each comma between them.`, {field: where});
  }
  return part.split(',');
}

export function writeValues(values) {
  const isPlain = values.every((value) => typeof value !== 'object' && /^[\w.-]+$/.test(value) && readValues(String(value))[0] === value);
  return isPlain ? values.join(', ') : JSON.stringify(values);
}
