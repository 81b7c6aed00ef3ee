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

export const sum = (values) => values.reduce((total, value) => total + value, 0);
export const randomWord = () => Math.random().toString(36).slice(2, 8);

/** A relative change, with its sign. */
export const change = (share) => `${['−', '', '+'][Math.sign(share) + 1]}${percent(Math.abs(share))}`;

/** `churn.storesPerMiB` is "Churn stores per MiB", and `maxGCPauseMillis` "Max GC pause millis". */
export function labelOf(name) {
  const parts = name.match(/MiB|CSet|[A-Z]{2,}(?![a-z])|[A-Z]?[a-z0-9]+/g);
  const text = parts.map((part) => (/^.[a-z0-9]*$/.test(part) ? part.toLowerCase() : part)).join(' ');
  return text === 'jdk' ? 'JDK' : text[0].toUpperCase() + text.slice(1);
}

/** To three digits. */
export function bytes(value) {
  const power = Math.floor(Math.log2(Math.max(1, value)) / 10);
  const scaled = value / 1024 ** power;
  return `${scaled >= 1000 ? Math.round(scaled) : ROUNDED.format(scaled)} ${UNITS[power]}`;
}

/** In the largest unit that loses nothing. */
export function exactSize(value) {
  const power = [3, 2, 1].find((candidate) => value > 0 && value % 1024 ** candidate === 0) ?? 0;
  return `${count(value / 1024 ** power)} ${UNITS[power]}`;
}

/** To three digits, and in full where that rounds it. */
export function bytesInFull(value) {
  return bytes(value) === exactSize(value) ? bytes(value) : `${bytes(value)} (${count(value)} bytes)`;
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

/** The number that a size such as `512k` stands for. Any other value is given back. */
export function sizeOf(value) {
  const [, digits, unit] = /^(\d+)([kmgt])$/i.exec(value) ?? [];
  return unit ? digits * 1024 ** ' kmgt'.indexOf(unit.toLowerCase()) : value;
}

/** The format that suits a path into a run's settings, result or timing. */
export function formatOf(path) {
  if (path.endsWith('Millis')) {
    return millis;
  }
  return /(bytes|size)$/i.test(path) ? bytes : count;
}
