// The settings of a heap, as form fields and as a summary.

import {orderingFields} from '../checks/ordering-fields.js';
import {bytes, words} from '../shell/format.js';
import {field} from '../widgets/field.js';

export const BARRIERS = ['card', 'conditional_card', 'cell_state'];

const generationalOnly = {when: (heap) => heap.collector !== 'concurrent'};

export const HEAP_GROUPS = [
  {
    title: 'Heap',
    fields: [
      field('collector', 'Collector', 'select', 'generational', {options: ['concurrent']}),
      field('barrier', 'Barrier', 'select', 'the collector’s own', {options: BARRIERS}),
      field('size', 'Size', 'size', '96m', {hint: 'From 256k to 31g'}),
      field('youngSize', 'Young size', 'size', 'a third'),
      field('cardSize', 'Card size', 'select', 512, {options: [32, 64, 128, 256, 512, 1024], hint: 'In bytes'}),
      field('compactHeaders', 'Compact headers', 'checkbox'),
    ],
  },
  {
    title: 'Tuning and JVM flags',
    folded: true,
    fields: [
      field('survivorRatio', 'Survivor ratio', 'number', 8, generationalOnly),
      field('maxTenuringThreshold', 'Max tenuring threshold', 'number', 15, generationalOnly),
      field('targetSurvivorRatio', 'Target survivor ratio', 'number', 50, generationalOnly),
      field('deadRatio', 'Dead ratio', 'number', 5, generationalOnly),
      field('baseline.oldBytes', 'Baseline old bytes', 'size', 'none', generationalOnly),
      field('baseline.promotedBytes', 'Baseline promoted bytes', 'size', 'none', generationalOnly),
      field('jvmFlags', 'JVM flags', 'lines', undefined, {
        hint: 'Paste a command line, such as -Xmx64m -Xmn8m. The fields that you fill in win.',
      }),
    ],
  },
  {title: 'Orderings', folded: true, fields: orderingFields()},
];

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
