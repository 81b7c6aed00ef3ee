// The last step of tuning: the sweep's winner beside the present flags, and how sure that is.

import {figureTable, PREDICTED_TIMES} from '../compare/compare-tables.js';
import {h} from '../shell/dom.js';
import {count, formatOf, percent, plural, sizeOf} from '../shell/format.js';
import {valueAt} from '../shell/paths.js';
import {objectiveOf} from '../sweeps/measures.js';
import {failures, rankings, standings, sweepBadge} from '../sweeps/outcome.js';
import {caveats, notice, snippet, verdictBox} from '../widgets/basics.js';
import {awaitJob, isActive, jobError, jobPath} from '../widgets/job.js';
import {isWithinError, RANGES, showPrediction} from '../widgets/predicted.js';
import {showSettings} from '../widgets/settings.js';
import {plainTable} from '../widgets/table.js';
import {goalMeasuring, LONGEST_PAUSE} from './goals.js';
import {validate} from './replay-step.js';

const SHOWN_LEADERS = 5;

const FIGURES = [
  ...PREDICTED_TIMES,
  ['result.youngCollections', 'Young collections'],
  ['result.fullCollections', 'Full collections'],
  ['result.promotedBytes', 'Promoted'],
  ['result.survivorCopiedBytes', 'Copied to survivor spaces'],
  ['heap.size', 'Heap'],
];

export async function flagsStep(context, {log, run, sweep}) {
  const {api} = context;
  if (isActive(sweep)) {
    return awaitJob(context, 'sweeps', sweep);
  }
  const url = jobPath('sweeps', sweep);
  const [listed, validation] = await Promise.all([api.all(`${url}/points`), log && validate(api, run, log)]);
  const points = listed.map((point) => ({...point, heap: {size: sizeOf(point.values['heap.size'] ?? sweep.heap.size)}}));
  const goal = goalMeasuring(objectiveOf(sweep));
  // Varying the run makes rankings of other loads, which the one replay cannot stand for.
  const isComparable = goal && sweep.result?.rankings.length === 1 && Object.keys(sweep.vary).every((path) => path.startsWith('heap.'));
  return {
    content: [
      h('div.summary', sweepBadge(sweep), h('a', {href: `#${url}`}, `See all ${plural(points.length, 'setting')}`)),
      jobError(sweep),
      doubtOf(validation),
      isComparable ? outcome(goal, run, sweep, points) : rankings(sweep),
      failures(points),
      caveats('What this rests on', [...sweep.warnings, ...sweep.result?.warnings ?? []]),
    ],
  };
}

function doubtOf(validation) {
  if (validation?.verdict === 'roughly') {
    return notice('warn', 'The replay is only roughly like the log, so expect as large an error here.');
  }
  return validation?.verdict !== 'agrees' && notice('warn', 'No log has confirmed the replay, so this may not hold for your program.');
}

function outcome(goal, run, sweep, points) {
  const [{points: ranked, excluded, jvmFlags}] = sweep.result.rankings;
  const left = [
    sweep.status === 'cancelled' && notice('warn', `It was cancelled when ${count(sweep.result.succeeded)} of ${plural(points.length, 'setting')} had been tried.`),
    exclusions(excluded.map(({point}) => points[point])),
  ];
  if (ranked.length === 0) {
    return [verdictBox('bad', 'No setting can be recommended', 'Try other values, another goal, or a looser limit.'), left];
  }
  const best = points[ranked[0].point];
  const ties = ranked.filter(({tiedWithBest}) => tiedWithBest).length;
  return [
    gain(goal, run, best, sweep),
    ranked[0].doubts.length > 0 && notice('warn', `The limit may not hold: the longest pause is predicted at ${showPrediction(best, LONGEST_PAUSE)}.`),
    jvmFlags && snippet('In place of your heap and collector flags', jvmFlags, 'Copy flags'),
    h('div.columns',
      h('div', h('h3', 'Before and after'), figureTable(FIGURES, [{name: 'Present flags', run}, {name: 'These flags', run: best}])),
      h('div', h('h3', 'The leading settings'), leaders(goal, sweep, ranked.slice(0, SHOWN_LEADERS).map(({point}) => points[point])),
        ties > 0 && h('p.note', `${plural(ties, 'other setting')} cannot be told from the first, and may be as good.`))),
    h('p.muted', run.result.predicted && `${RANGES} `, 'Run your program with these flags, and look at its log.'),
    left,
  ];
}

/** The present flags need not be among the points, so the best of those may be no better. */
function gain({noun, measure}, run, best, sweep) {
  const [now, then] = [run, best].map((job) => valueAt(job, measure) ?? null);
  const [before, after] = [run, best].map((job) => valueAt(job, measure) !== null && showFigure(job, measure));
  if (now === null) {
    return verdictBox('warn', `The best ${noun} is ${after}`, 'That of your present flags is unknown, since they have a kind of pause that the log lacks.');
  }
  const story = `From ${before} to ${after}.`;
  const limit = sweep.objective.subjectTo?.[0];
  if (limit && valueAt(run, limit.measure) > limit.atMost) {
    return verdictBox('good', 'These flags should keep your limit, which the present ones do not', `The ${noun} goes from ${before} to ${after}.`);
  }
  if (then >= now) {
    return verdictBox('warn', 'No setting that was tried beats your present flags', `The ${noun} is ${before} now, and ${after} at best.`);
  }
  return isWithinError(run, best, measure)
    ? verdictBox('warn', 'No clear gain over your present flags', `${story} The difference is within the prediction’s error.`)
    : verdictBox('good', `These flags should cut the ${noun} by ${percent(Math.round(100 * (1 - then / now)) / 100)}`, story);
}

const showFigure = (job, measure) => showPrediction(job, measure) ?? formatOf(measure)(valueAt(job, measure));

function leaders({noun, measure}, sweep, points) {
  const marks = standings(sweep);
  return plainTable('The leading settings', [
    {title: 'Settings', cell: ({values}) => h('span.user-text', showSettings(values) || 'the present ones')},
    {title: noun[0].toUpperCase() + noun.slice(1), numeric: true, cell: (point) => h('span.user-text', showFigure(point, measure))},
    {title: 'Place', cell: ({point}) => marks.get(point).mark},
  ], points, ({point}) => marks.get(point).isFirst && 'current');
}

/** A point is left out of the ranking if it breaks the limit, or if its pauses cannot all be priced. */
function exclusions(points) {
  const unpriced = points.filter(({result}) => result.predicted.unpriced.length > 0);
  const kinds = new Set(unpriced.flatMap(({result}) => result.predicted.unpriced.map(({kind}) => kind)));
  return [
    points.length > unpriced.length && notice('idle', `${plural(points.length - unpriced.length, 'setting')} would break the limit.`),
    unpriced.length > 0 && notice('warn',
      `${plural(unpriced.length, 'setting')} could not be ranked, because the log has no ${[...kinds].join(' or ')} pause by which to predict theirs. `,
      'Take a log that has one, or tune for the least promotion.'),
  ];
}
