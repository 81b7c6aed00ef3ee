// Numbers, sizes and times as the page writes them.

const UNITS = ['B', 'KiB', 'MiB', 'GiB', 'TiB', 'PiB'];
const WHOLE = new Intl.NumberFormat('en-US');
const ROUNDED = new Intl.NumberFormat('en-US', {maximumSignificantDigits: 3});
const COMPACT = new Intl.NumberFormat('en-US', {notation: 'compact', maximumSignificantDigits: 3});
const MOMENT = new Intl.DateTimeFormat(undefined, {dateStyle: 'medium', timeStyle: 'medium'});

export const count = (value) => WHOLE.format(value);
export const compact = (value) => COMPACT.format(value);
export const percent = (share) => `${ROUNDED.format(share * 100)}%`;
export const moment = (iso) => MOMENT.format(new Date(iso));
export const address = (offset) => `0x${offset.toString(16)}`;
export const words = (name) => name.replaceAll('_', ' ');
export const plural = (amount, noun) => `${count(amount)} ${noun}${amount === 1 ? '' : 's'}`;

export function bytes(value) {
  const power = Math.floor(Math.log2(Math.max(1, value)) / 10);
  const scaled = value / 1024 ** power;
  return `${scaled >= 1000 ? Math.round(scaled) : ROUNDED.format(scaled)} ${UNITS[power]}`;
}

export function millis(value) {
  return value >= 1000 ? `${ROUNDED.format(value / 1000)} s` : `${ROUNDED.format(value)} ms`;
}

export function seconds(value) {
  return value % 60 === 0 ? `${count(value / 60)} min` : `${count(value)} s`;
}

/** A size as the API reads it, without loss: 67108864 is `64m`. */
export function jvmSize(value) {
  const power = [3, 2, 1].find((candidate) => value > 0 && value % 1024 ** candidate === 0);
  return power ? `${value / 1024 ** power}${' kmg'[power]}` : String(value);
}

/** The format that suits a path into a run's result or timing. */
export function formatOf(path) {
  if (path.endsWith('Millis')) {
    return millis;
  }
  return /bytes$/i.test(path) ? bytes : count;
}
