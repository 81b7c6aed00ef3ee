// Settings by their paths, such as `heap.cardSize`: how to show them, and in which some jobs differ.

import {exactSize} from '../shell/format.js';

const LONGEST_VALUE = 60;

/** `heap.cardSize` is `cardSize`. */
export const settingName = (path) => path.replace(/^(heap|run\.workload|run)\./, '');

/** Two different sizes never look alike. */
export function showSetting(path, value) {
  if (typeof value === 'number' && /(size|bytes|memory)$/i.test(path) && !/PLAB/.test(path)) {
    return exactSize(value);
  }
  const text = typeof value === 'string' ? value : JSON.stringify(value);
  return text.length > LONGEST_VALUE && typeof value !== 'string' ? `${text.slice(0, LONGEST_VALUE)}…` : text;
}

export function showSettings(values) {
  return Object.entries(values).map(([path, value]) => `${settingName(path)} ${showSetting(path, value)}`).join(', ');
}

const differs = (path, one, other) => JSON.stringify(one.get(path)) !== JSON.stringify(other.get(path));

/** The paths at which some of the maps of settings differ. */
export function differingPaths(maps) {
  return [...new Set(maps.flatMap((map) => [...map.keys()]))].filter((path) => maps.some((map) => differs(path, map, maps[0])));
}

/** Just enough of a map's settings to tell it from each of its rivals, as an object. */
export function distinguishing(own, rivals) {
  const chosen = {};
  let left = rivals;
  for (const [path, value] of own) {
    const alike = left.filter((rival) => !differs(path, own, rival));
    if (alike.length < left.length) {
      chosen[path] = value;
      left = alike;
    }
  }
  return chosen;
}
