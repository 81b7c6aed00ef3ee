// What a tuning found. Flags are offered only where the service's verdict is to change them.

import {h} from '../shell/dom.js';
import {bytes, change, count, formatOf, labelOf, millis, plural} from '../shell/format.js';
import {go} from '../shell/router.js';
import {caveats, deleteButton, notice, snippet, verdictBox} from '../widgets/basics.js';
import {aligned, Chart, line, spanAxis} from '../widgets/chart.js';
import {jobError, jobPath} from '../widgets/job.js';
import {RANGES, showRange} from '../widgets/predicted.js';
import {plainTable} from '../widgets/table.js';

/** @import {Context} from '../shell/router.js' */

/**
 * @typedef {{millis: number, low: number, high: number}} Estimate
 * @typedef {object} Prospect
 * @property {string} jvmFlags
 * @property {number} heapBytes
 * @property {string} status
 * @property {Estimate} pauseMillis
 * @property {Estimate} maxPauseMillis
 * @property {Record<string, number>} counts
 */

/**
 * @typedef {{name: string, log: number | null, run: number | null, error: number | null}} Figure
 * @typedef {{log: string, validation: {verdict: keyof typeof AGREEMENTS, summary: string, figures: Figure[]}}} Check
 */

/**
 * @typedef {object} Advice
 * @property {keyof typeof VERDICTS} verdict
 * @property {string} summary
 * @property {string | null} jvmFlags
 * @property {number | null} headroomPercent
 * @property {Prospect} present
 * @property {Prospect | null} best
 * @property {Prospect[]} ranking
 * @property {Prospect[]} curve
 * @property {Check[]} validations
 * @property {Array<{purpose: string, command: string}>} confirm
 * @property {number} settingsTried
 */

/**
 * @typedef {object} Tuning
 * @property {string} id
 * @property {string | null} label
 * @property {string} status
 * @property {string} createdAt
 * @property {string} recording
 * @property {string} goal
 * @property {string[]} warnings
 * @property {object | null} error
 * @property {Advice | null} result
 */

const VERDICTS = {
  change: ['good', 'Change your flags'],
  keep: ['idle', 'Keep your present flags'],
  undecided: ['warn', 'No flags can be offered yet'],
};

const AGREEMENTS = {
  agrees: ['good', 'agrees with'],
  roughly: ['warn', 'agrees roughly with'],
  disagrees: ['bad', 'disagrees with'],
  flags_differ: ['warn', 'has other flags than'],
};

/** @param {Estimate} time */
const showTime = (time) => [millis(time.millis), ' ', h('span.range', showRange(time))];

/** @type {Record<string, (prospect: Prospect) => string | (string | Element)[]>} */
const FIGURES = {
  'Time in pauses': ({pauseMillis}) => showTime(pauseMillis),
  'Longest pause': ({maxPauseMillis}) => showTime(maxPauseMillis),
  'Maximum heap': ({heapBytes}) => bytes(heapBytes),
  'Young collections': ({counts}) => count(counts.youngCollections),
  'Full collections': ({counts}) => count(counts.fullCollections),
};

/**
 * @param {Context} context
 * @param {Tuning} tuning that has ended
 */
export function answer({api, signal}, tuning) {
  const remove = deleteButton('this tuning', () =>
    api.delete(jobPath('tunings', tuning)).then(() => go('/tune')),
  );
  return [
    jobError(tuning),
    tuning.status === 'cancelled' && notice('idle', 'It was cancelled.'),
    tuning.result && advice(signal, tuning.result),
    caveats('What this rests on', tuning.warnings),
    h('div.actions', remove),
  ];
}

/**
 * @param {AbortSignal} signal
 * @param {Advice} result
 */
function advice(signal, result) {
  const {verdict, summary, jvmFlags, headroomPercent, present, ranking, curve, confirm} = result;
  const [tone, title] = VERDICTS[verdict];
  const best = verdict === 'change' ? result.best : null;
  return [
    verdictBox(tone, title, summary),
    best && snippet('In place of your heap and collector flags', jvmFlags, 'Copy flags'),
    headroomPercent === 0 &&
      notice('warn', 'Your present flags would not stand a fifth more live data.'),
    verdict !== 'undecided' &&
      h(
        'div.columns',
        h(
          'div',
          h('h3', 'Predicted'),
          comparison(present, best),
          h(
            'p.note',
            RANGES,
            Boolean(headroomPercent) &&
              ` The flags stand at least ${headroomPercent}% more live data.`,
          ),
        ),
        h('div', h('h3', 'Time in pauses, by the maximum heap'), trade(signal, present, curve)),
      ),
    result.validations.map(agreement),
    confirm.length > 0 && [
      h('h3', 'Confirm it on the JVM'),
      confirm.map(({purpose, command}) => snippet(purpose, command)),
      h(
        'p.muted',
        'Put your program in place of the dots. Drop its log in step 2 and search again, for a sharper answer.',
      ),
    ],
    best &&
      h(
        'details',
        h('summary', `The best of ${plural(result.settingsTried, 'setting')}`),
        leaders(ranking),
      ),
  ];
}

/**
 * @param {Prospect} present
 * @param {Prospect | null} best
 */
function comparison(present, best) {
  /** @type {(title: string, prospect: Prospect) => object} */
  const column = (title, prospect) => ({
    title,
    numeric: true,
    cell: (/** @type {string} */ name) => h('span.user-text', FIGURES[name](prospect)),
  });
  const columns = [
    {title: 'Figure', cell: (/** @type {string} */ name) => h('span.user-text', name)},
    column('Present flags', present),
    best ? column('These flags', best) : [],
  ].flat();
  return plainTable('Before and after', columns, Object.keys(FIGURES), undefined);
}

/**
 * @param {AbortSignal} signal
 * @param {Prospect} present
 * @param {Prospect[]} curve
 */
function trade(signal, present, curve) {
  const chart = new Chart(signal, 'The predicted time in pauses against the maximum heap');
  const points = {show: true, size: 7};
  const data = aligned(
    [curve, [present]].map((all) =>
      all.map(({heapBytes, pauseMillis}) => [heapBytes, pauseMillis.millis]),
    ),
  );
  chart.update(
    curve.length === 0
      ? 'No setting keeps the limits.'
      : {
          x: spanAxis('Heap', bytes),
          y: {format: millis},
          data,
          series: [line(0, 'Best options', {points}), line(1, 'Present flags', {points})],
        },
  );
  return chart.element;
}

/** @param {Prospect[]} ranking */
function leaders(ranking) {
  return plainTable(
    'The leading settings',
    [
      {
        title: 'Rank',
        numeric: true,
        cell: (/** @type {Prospect} */ row) => ranking.indexOf(row) + 1,
      },
      {
        title: 'Flags',
        isLead: true,
        cell: (/** @type {Prospect} */ row) => h('code.user-text', row.jvmFlags),
      },
      ...Object.entries(FIGURES)
        .slice(0, 3)
        .map(([title, cell]) => ({title, numeric: true, cell})),
    ],
    ranking,
    undefined,
  );
}

/** @param {Check} check */
function agreement({log, validation: {verdict, summary, figures}}) {
  const [tone, relation] = AGREEMENTS[verdict];
  /** @type {(side: 'log' | 'run') => (figure: Figure) => string} */
  const shown = (side) => (figure) =>
    figure[side] === null ? '–' : formatOf(figure.name)(figure[side]);
  return notice(
    tone,
    h(
      'details',
      h('summary', `The replay ${relation} ${log}`),
      h('p', summary),
      plainTable(
        `${log} and the replay`,
        [
          {
            title: 'Figure',
            isLead: true,
            cell: (/** @type {Figure} */ figure) => labelOf(figure.name),
          },
          {title: 'Log', numeric: true, cell: shown('log')},
          {title: 'Replay', numeric: true, cell: shown('run')},
          {
            title: 'Error',
            numeric: true,
            cell: (/** @type {Figure} */ {error}) => (error === null ? '–' : change(error)),
          },
        ],
        figures,
        undefined,
      ),
    ),
  );
}
