// The settings that a heap got, and what became of its pasted flags.

import {hasRegions} from '../shell/catalog.js';
import {h} from '../shell/dom.js';
import {bytes, exactSize, labelOf, sum, words} from '../shell/format.js';
import {leaves, valueAt} from '../shell/paths.js';
import {facts, panel} from '../widgets/basics.js';
import {showSetting} from '../widgets/settings.js';

/** A sweep leaves out the settings that it varies, so any may be missing. */
export function describeHeap(heap) {
  return [
    heap.collector,
    heap.barrier && `${words(heap.barrier)} barrier`,
    heap.size && (heap.initialSize < heap.size ? `${bytes(heap.initialSize)} to ${bytes(heap.size)}` : bytes(heap.size)),
    heap.youngSize && `${bytes(heap.youngSize)} young`,
    heap.regionSize && `${bytes(heap.regionSize)} regions`,
    heap.cardSize && `${bytes(heap.cardSize)} cards`,
    heap.compactHeaders && 'compact headers',
  ];
}

/** A heap's `[path, value]` pairs. Its flags and machine are left out, since their effect is among the others. */
export function heapSettings(heap) {
  const notSettings = /^(jvmFlags.*|machine\..*|name|idleTtlSeconds|offHeapBytes|warnings|createdAt|resetAt)$/;
  return leaves(heap).filter(([path]) => !notSettings.test(path)).map(([path, value]) => [`heap.${path}`, value]);
}

/** With a collection's record, it also explains the sizes of the spaces. */
export function settingsPanel(heap, collector, record) {
  const given = (collector?.settings ?? []).filter(({name}) => (valueAt(heap, name) ?? null) !== null);
  const flags = (title, list) => list?.length > 0 && [h('h3', title), h('ul.flags', {'aria-label': title}, list.map((flag) => h('li', flag)))];
  return panel('Heap settings', collector?.summary,
    h('div.spread', facts(given.map(({name}) => [labelOf(name), showSetting(name, valueAt(heap, name))]))),
    record && roundings(heap, collector, record),
    flags('Flags that were used', heap.jvmFlagsUsed),
    flags('Flags that were not used', heap.jvmFlagsUnused));
}

/** Notes on why a fixed heap's `spaces`, each with a `name` and `capacityBytes`, have other sizes than the settings say. */
export function roundings(heap, collector, {spaces, committedBytes}) {
  if ((heap.minSize ?? heap.initialSize) < heap.size) {
    return [];
  }
  const capacity = (some) => sum(some.map((space) => space.capacityBytes));
  const heapBytes = committedBytes ?? capacity(spaces);
  const old = spaces.filter(({name}) => collector.spaces.some((space) => space.name === name && space.role !== 'young'));
  const explain = (what, asked, actual, why) => asked && asked !== actual
    && `${what} is ${exactSize(actual)}, not the ${exactSize(asked)} of its setting, because ${why}.`;
  const unit = hasRegions(collector) ? 'regions and whole pages of the card table' : 'pages, of itself or of its card table';
  return [
    explain('The heap', heap.size, heapBytes, `it is rounded up to whole ${unit}`),
    hasRegions(collector)
      ? heap.youngSize % heap.regionSize > 0 && 'The young size is rounded to a whole number of regions.'
      : old.length < spaces.length && explain('The young generation', heap.youngSize, heapBytes - capacity(old), 'each of its spaces is aligned'),
  ].filter(Boolean).map((text) => h('p.note', text));
}
