// The regions of a heap whose spaces are sets of them: their colours, letters and totals.

import {h} from '../shell/dom.js';
import {bytes, sum} from '../shell/format.js';
import {numberColumn, plainTable, textColumn} from '../widgets/table.js';

/** Each kind of region by its name, with a letter and the name of its colour. */
export function regionKinds(collector) {
  return new Map(collector.spaces.map((space, index) =>
    [space.name, {...space, letter: space.role === 'free' ? '' : space.name[0].toUpperCase(), tint: space.role === 'free' ? 'free' : `region-${index}`}]));
}

export const regionSwatch = ({letter, tint}) => h('i.swatch.region', {'aria-hidden': 'true', style: {background: `var(--${tint})`}}, letter);

/** The part of a map's bin that is used up and holds no object, as after a humongous one. */
export function wasteBytes(bin, {spaces, binBytes}) {
  const overlap = ({offset, extentBytes}) => Math.max(0, Math.min(bin.offset + binBytes, offset + extentBytes) - Math.max(bin.offset, offset));
  return Math.max(0, sum(spaces.filter(({role}) => role !== 'young').map(overlap)) - sum(Object.values(bin.bytes)));
}

/** Also the map's legend. `ranges` are the spaces of a map. */
export function regionTable(kinds, ranges, regionBytes) {
  const total = (field) => (kind) => sum(ranges.filter(({name}) => name === kind.name).map((range) => range[field]));
  const [capacity, used] = [total('capacityBytes'), total('usedBytes')];
  return plainTable('Regions', [
    {...textColumn('Kind', (kind) => h('span.keyed', {title: kind.help}, regionSwatch(kind), kind.name)), isLead: true},
    numberColumn('Regions', (kind) => capacity(kind) / regionBytes),
    numberColumn('Used', used, bytes),
    numberColumn('Unused', (kind) => capacity(kind) - used(kind), bytes),
  ], [...kinds.values()]);
}
