// The settings of a heap, as form fields and as a summary.

import {orderingField} from '../checks/ordering-fields.js';
import {allSites} from '../shell/catalog.js';
import {bytes, words} from '../shell/format.js';
import {describedField} from '../widgets/described-field.js';
import {field} from '../widgets/field.js';

/** These are shown at once, and a collector's other settings are folded away. */
const FIRST = ['barrier', 'size', 'youngSize', 'cardSize', 'compactHeaders'];

export function heapGroups(catalog) {
  const {collectors} = catalog;
  const usual = collectors.find(({isDefault}) => isDefault);
  const chosen = (heap) => collectors.find(({name}) => name === heap.collector) ?? usual;
  const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);
  // Collectors that describe a setting alike share its field, which then keeps what was typed.
  const settings = collectors.flatMap((collector) => collector.settings)
    .filter((setting, index, all) => all.findIndex((other) => same(other, setting)) === index)
    .map((setting) => ({...describedField(setting), when: (heap) => chosen(heap).settings.some((other) => same(other, setting))}));
  return [
    {
      title: 'Heap',
      fields: [
        field('collector', 'Collector', 'select', usual.name, {options: collectors.map(({name}) => name)}),
        ...FIRST.flatMap((name) => settings.filter(({path}) => path === name)),
      ],
    },
    {
      title: 'Tuning and JVM flags',
      folded: true,
      fields: [
        ...settings.filter(({path}) => !FIRST.includes(path)),
        field('jvmFlags', 'JVM flags', 'lines', undefined, {
          hint: 'Paste a command line, such as -Xmx64m -Xmn8m. The fields that you fill in win.',
        }),
      ],
    },
    {
      title: 'Orderings',
      folded: true,
      fields: allSites(catalog).map((site, _, sites) => ({
        ...orderingField(site, sites),
        when: (heap) => chosen(heap).sites.some(({name}) => name === site.name),
      })),
    },
  ];
}

/** A sweep leaves out the settings that it varies, so any may be missing. */
export function describeHeap(heap) {
  return [
    heap.collector,
    heap.barrier && `${words(heap.barrier)} barrier`,
    heap.size && bytes(heap.size),
    heap.youngSize && `${bytes(heap.youngSize)} young`,
    heap.cardSize && `${bytes(heap.cardSize)} cards`,
    heap.compactHeaders && 'compact headers',
  ];
}
