// What a JVM's GC log shows.

import {path} from '../shell/api.js';
import {h} from '../shell/dom.js';
import {bytes, count, labelOf, millis, percent, plural} from '../shell/format.js';
import {colour} from '../shell/theme.js';
import {facts, notice, panel, snippet, tiles} from '../widgets/basics.js';
import {aligned, chartPanel, line, spanAxis} from '../widgets/chart.js';
import {pausePlot} from '../widgets/pause-plot.js';
import {numberColumn, plainTable, Table, textColumn} from '../widgets/table.js';

const MOST_PAUSES = 50000;

const isKnown = (value) => (value ?? null) !== null;

export const GC_LOG = {
  kind: 'gc_log',
  noun: 'GC log',
  tuneKey: 'log',
  summary: (log) => `${plural(log.pauses, 'pause')} of ${labelOf(log.collector)}, ${millis(log.pauseMillis)} in all`,
  async content({api, signal}, log) {
    const pauses = await api.all(path`/inputs/${log.name}/pauses`, MOST_PAUSES);
    const table = new Table({label: 'Pauses', columns: PAUSE_COLUMNS, whenEmpty: 'None.', step: 10});
    table.update(pauses);
    const {x, placed} = clock(pauses);
    return [
      pauses.length < log.pauses && notice('idle', `The charts and the list have the first ${count(pauses.length)} of ${plural(log.pauses, 'pause')}.`),
      figures(log),
      h('div.columns',
        chartPanel(signal, 'Pause times', 'as the JVM measured them', pausePlot([...Map.groupBy(placed, ({kind}) => kind)], x)),
        chartPanel(signal, 'Occupancy', 'before and after each pause', occupancy(placed, x)),
        panel('Pauses by kind', null, plainTable('Pauses by kind', KIND_COLUMNS, log.kinds)),
        panel('Causes', null, facts(Object.entries(log.causes).map(([cause, amount]) => [cause, count(amount)])))),
      log.jvmFlags && snippet('The flags that the log shows', log.jvmFlags, 'Copy flags'),
      log.missing.length > 0 && panel('What the log cannot tell', 'and the option that would', facts(log.missing.map(({field, option}) => [labelOf(field), h('code', option)]))),
      log.unreadPauses > 0 && panel('Lines that were not understood', `some of ${count(log.unreadPauses)}`,
        log.unreadExamples.map(({line: number, text}) => h('p.user-text.mono', `${number}: ${text}`))),
      panel('Pauses', null, table.element),
    ];
  },
};

const KIND_COLUMNS = [
  {...textColumn('Kind', (row) => row.kind), isLead: true},
  numberColumn('Pauses', (row) => row.pauses),
  numberColumn('Total', (row) => row.totalMillis, millis),
  numberColumn('Median', (row) => row.p50Millis, millis),
  numberColumn('99%', (row) => row.p99Millis, millis),
  numberColumn('Longest', (row) => row.maxMillis, millis),
];

const PAUSE_COLUMNS = [
  numberColumn('Line', (pause) => pause.line),
  {...textColumn('Pause', (pause) => pause.title, (pause) => h('span.user-text', pause.title)), isLead: true},
  numberColumn('Start', (pause) => pause.startMillis, millis),
  numberColumn('Length', (pause) => pause.millis, millis),
  numberColumn('Before', (pause) => pause.beforeBytes, bytes),
  numberColumn('After', (pause) => pause.afterBytes, bytes),
  numberColumn('Promoted', (pause) => pause.promotedBytes, bytes),
];

function figures(log) {
  const or = (value, format) => (isKnown(value) ? format(value) : 'unknown');
  const rate = (value) => isKnown(value) && `${bytes(value)} a second`;
  return tiles([
    ['Heap', or(log.heapBytes, bytes), [labelOf(log.collector), isKnown(log.youngBytes) && `, ${bytes(log.youngBytes)} young`]],
    ['Pauses', count(log.pauses), `${millis(log.pauseMillis)} in all`],
    ['Throughput', or(log.throughput, percent), isKnown(log.elapsedMillis) && `of ${millis(log.elapsedMillis)}`],
    ['Allocated', or(log.allocatedBytes, bytes), rate(log.allocatedBytesPerSecond)],
    ['Promoted', or(log.promotedBytes, bytes), rate(log.promotedBytesPerSecond)],
  ]);
}

/** The x axis, and the pauses with their places on it. A log without times has only their order. */
function clock(pauses) {
  if (pauses.length > 0 && pauses.every((pause) => isKnown(pause.startMillis))) {
    const last = pauses.at(-1);
    // A rotated log may begin days after its JVM did.
    const start = pauses[0].startMillis > last.startMillis / 2 ? pauses[0].startMillis : 0;
    const placed = pauses.map((pause) => ({...pause, startMillis: pause.startMillis - start, endMillis: pause.startMillis - start + pause.millis}));
    return {x: spanAxis(start > 0 ? 'Since the first pause' : 'Time', millis, placed.at(-1).endMillis), placed};
  }
  return {x: spanAxis('Pause', count, pauses.length), placed: pauses.map((pause, i) => ({...pause, startMillis: i + 1, endMillis: i + 1}))};
}

function occupancy(pauses, x) {
  const sized = pauses.filter((pause) => isKnown(pause.afterBytes));
  const old = pauses.filter((pause) => isKnown(pause.oldBytes));
  if (sized.length === 0) {
    return 'The log has no sizes.';
  }
  return {
    x,
    y: {format: bytes},
    series: [line(0, 'Heap', {fill: () => colour('wash')}), ...(old.length > 0 ? [line(1, 'old')] : [])],
    data: aligned([
      sized.flatMap((pause) => [[pause.startMillis, pause.beforeBytes], [pause.endMillis, pause.afterBytes]]),
      ...(old.length > 0 ? [old.map((pause) => [pause.endMillis, pause.oldBytes])] : []),
    ]),
  };
}
