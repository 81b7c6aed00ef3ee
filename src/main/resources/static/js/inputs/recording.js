// What a recording shows of its program.

import {h} from '../shell/dom.js';
import {bytes, count, percent, plural, sum} from '../shell/format.js';
import {colour} from '../shell/theme.js';
import {bars, empty, panel, tiles} from '../widgets/basics.js';
import {chartPanel, line, spanAxis} from '../widgets/chart.js';
import {numberColumn, plainTable} from '../widgets/table.js';

export const RECORDING = {
  kind: 'recording',
  noun: 'recording',
  tuneKey: 'recording',
  summary: (input) => `${bytes(input.allocatedBytes)} allocated, with up to ${bytes(input.maxLiveBytes)} live`,
  content: ({signal}, input) => [
    tiles([
      ['Allocated', bytes(input.allocatedBytes), input.skippedBytes > 0 && `after a warm-up of ${bytes(input.skippedBytes)}`],
      ['Objects', count(input.objects), `estimated from ${plural(input.samples, 'sample')}`],
      ['Largest live size', bytes(input.maxLiveBytes)],
      ['Calls of System.gc()', count(input.explicitCollections)],
      input.stores
        ? ['Dirty cards', count(Math.round(input.stores.dirtyCardsPerMiB)), 'of 512 bytes, for each MiB allocated']
        : ['Dirty cards', 'Not recorded', 'a replay assumes a rate of stores'],
      ['JVM', `JDK ${input.jdk}`, jvm(input)],
    ]),
    chartPanel(signal, 'Live size', 'against the bytes allocated', liveSize(input)),
    h('div.columns',
      panel('Lifetimes', 'shares of the bytes, by how much is allocated while they live', shares([
        ...buckets(input.lifetimes),
        ['until a collection', input.untilCollectionBytes],
        ['to the end', input.neverDieBytes],
      ])),
      panel('Object sizes', 'shares of the bytes', shares(buckets(input.sizes))),
      classes('Classes that allocate most', input.allocateMost),
      classes('Classes that survive most', input.surviveMost, 'that outlive 32 MiB of allocation, a collection or the recording'),
      input.stores && oldToYoung(input.stores.oldToYoungMost)),
  ],
};

function jvm({machine, jvmFlags}) {
  return machine && `${jvmFlags || 'no heap flags'}, on ${bytes(machine.memoryBytes)} and ${plural(machine.processors, 'processor')}`;
}

function oldToYoung(rows) {
  const title = 'Classes that take most old-to-young stores';
  return panel(title, 'young objects stored into their old ones', rows.length === 0 ? empty('Too few to tell.') : plainTable(title, [
    {title: 'Class', cell: (row) => h('span.user-text.mono', row.name)},
    numberColumn('Stores', (row) => row.stores, count),
  ], rows));
}

function liveSize({liveSize: points}) {
  return {
    x: spanAxis('Allocated', bytes),
    y: {format: bytes},
    series: [line(0, 'Live', {fill: () => colour('wash')})],
    data: [points.map((point) => point.allocatedBytes), points.map((point) => point.liveBytes)],
  };
}

function buckets(all) {
  return all.map((bucket, i) => [`${i === 0 ? 'up' : bytes(all[i - 1].upToBytes)} to ${bytes(bucket.upToBytes)}`, bucket.bytes]);
}

function shares(rows) {
  const total = sum(rows.map(([, amount]) => amount));
  return total === 0 ? empty('Nothing was sampled.') : bars(rows.map(([label, amount]) => [label, amount, percent(amount / total)]));
}

function classes(title, rows, caption) {
  return panel(title, caption, rows.length === 0 ? empty('None.') : plainTable(title, [
    {title: 'Class', cell: (row) => h('span.user-text.mono', row.name)},
    numberColumn('Allocated', (row) => row.allocatedBytes, bytes),
    numberColumn('Surviving', (row) => row.survivingBytes, bytes),
  ], rows));
}
