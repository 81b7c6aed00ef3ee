// What a sweep found: its status, its winners, and why points failed.

import {h} from '../shell/dom.js';
import {count, formatOf, millis, plural, words} from '../shell/format.js';
import {badge, notice, snippet} from '../widgets/basics.js';
import {showSettings} from '../widgets/settings.js';
import {describeObjective, objectiveOf} from './measures.js';

const SHOWN_RANKINGS = 8;

/** The service calls a sweep a success once its points have ended, however they did. */
export function sweepBadge({status, result}) {
  if (status !== 'succeeded' || result.failed === 0) {
    return badge(status);
  }
  return result.succeeded === 0 ? badge('every point failed', 'bad') : badge(`${count(result.failed)} of ${count(result.points)} failed`, 'warn');
}

export function failures(points) {
  const byKind = Map.groupBy(points.filter(({error}) => error), ({error}) => error.kind);
  return [...byKind].map(([kind, [first, ...others]]) => notice(others.length + 1 === points.length ? 'bad' : 'warn',
    h('strong', `${plural(others.length + 1, 'point')} failed (${words(kind)}). `),
    Object.keys(first.values).length > 0 && `With ${showSettings(first.values)}: `,
    first.error.message));
}

function pausesOf({fullCollections, pauseMillis, givenFullCollections, givenPauseMillis, pricedBy}) {
  const story = (fulls, time) => plural(fulls, 'full collection') + (time === null ? '' : ` and ${millis(time)} of predicted pauses`);
  const given = givenPauseMillis === null ? '' : `; the given flags have ${story(givenFullCollections, givenPauseMillis)}`;
  return `It has ${story(fullCollections, pauseMillis)}${given}${pricedBy === 'usual' ? ', at usual prices' : ''}.`;
}

export function rankings(sweep) {
  const goal = describeObjective(sweep);
  const {rankings: all = [], winnerChanges = [], succeeded, points} = sweep.result ?? {};
  const left = all.length - SHOWN_RANKINGS;
  return [
    h('p', goal ? [h('strong', 'Objective: '), goal, '.'] : 'There is no objective, so nothing is ranked.'),
    sweep.status === 'cancelled' && sweep.result && notice('warn',
      `It was cancelled when ${count(succeeded)} of ${plural(points, 'point')} had finished. What follows is of the repeats that did.`),
    all.slice(0, SHOWN_RANKINGS).map(({run, summary, distinguishable, jvmFlags, winner, best, points: [first]}) => [
      notice(distinguishable ? 'good' : 'idle', Object.keys(run).length > 0 && h('strong', `${showSettings(run)}: `),
        best && h('strong', `${distinguishable ? 'Best' : 'First'}: ${showSettings(best) || 'the one point'}, at ${formatOf(objectiveOf(sweep))(first.median)}. `),
        summary, winner && ` ${pausesOf(winner)}`),
      winner?.withheld && notice('warn', winner.withheld),
      jvmFlags && snippet(distinguishable ? 'JVM flags of the best' : 'JVM flags of the first', jvmFlags, 'Copy flags'),
    ]),
    left > 0 && h('p.muted', `The table marks the best points of ${plural(left, 'more ranking')}.`),
    winnerChanges.slice(0, SHOWN_RANKINGS).map(({from, to, bestBefore, bestAfter, distinguishable}) => notice('warn',
      `From ${showSettings(from)} to ${showSettings(to)}, the winner changes from ${showSettings(bestBefore)} to ${showSettings(bestAfter)}`,
      distinguishable ? '.' : ', but within the noise.')),
  ];
}

/** By a point's number, its `rank` and `mark` in its ranking and the `remarks` on that. */
export function standings(sweep) {
  return new Map((sweep.result?.rankings ?? []).flatMap(({points, excluded = [], distinguishable}) => [
    ...points.map(({point, rank, tiedWithBest, doubts = []}, place) => {
      const first = distinguishable ? '★ best' : '☆ first';
      return [point, {rank, isFirst: place === 0, mark: place === 0 ? first : tiedWithBest && '☆ tied', remarks: doubts}];
    }),
    ...excluded.map(({point, reasons}) => [point, {isFirst: false, mark: 'out of bounds', remarks: reasons}]),
  ]));
}

export const STARS = '★ is the best by the objective, and can be told from the next. ☆ is first, or tied with the first, but not clearly the best.';
