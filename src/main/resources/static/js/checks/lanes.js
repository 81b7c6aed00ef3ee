// A violation as one lane for each thread. It is a real table, with the arrows drawn over it.

import {fill, h, onWidth, s} from '../shell/dom.js';
import {arrowhead} from '../widgets/basics.js';

/** Where arrows may run in a gutter, from its middle (0) to either edge (1 and -1). */
const TRACKS = [0, 0.28, -0.28, 0.56, -0.56];
const CORNER = 6;

/** The fields of a step that point to another, with the words for them. */
const RELATIONS = {saw: 'saw', missed: 'misses', overwrittenBy: 'is overwritten by'};

let nextId = 0;

export function lanes(signal, {threads, steps}) {
  const id = `lanes-${nextId++}`;
  const boxes = new Map(steps.map((step) => [step.index, box(step)]));
  const arrows = s('g');
  const element = h('div.lanes',
    h('table', {'aria-label': 'The violation, step by step'},
      h('thead', h('tr', h('th.number', {scope: 'col'}, '#'), threads.map((thread) => h('th', {scope: 'col'}, thread)))),
      h('tbody', steps.map((step) => h('tr',
        h('th.number', {scope: 'row'}, step.index),
        threads.map((thread) => h('td', thread === step.thread && boxes.get(step.index))))))),
    s('svg', {'aria-hidden': 'true'}, Object.keys(RELATIONS).map((kind) => arrowhead(`${id}-${kind}`, kind)), arrows));
  element.style.setProperty('--lanes', threads.length);

  // A value of 0 is the initial one, which no step stored.
  const links = steps.flatMap((step) =>
    Object.keys(RELATIONS).filter((kind) => step[kind] > 0).map((kind) => ({kind, from: step[kind], to: step.index})));
  assignTracks(links, (index) => threads.indexOf(steps.find((step) => step.index === index).thread));
  onWidth(element, signal, () => {
    const origin = element.getBoundingClientRect();
    fill(arrows, links.map(({kind, from, to, track}) => s(`path.${kind}`, {
      d: route(boxes.get(from), boxes.get(to), origin, track, kind === 'saw' ? -4 : 4),
      'marker-end': `url(#${id}-${kind})`,
    })));
  });
  const used = Object.keys(RELATIONS).filter((kind) => links.some((link) => link.kind === kind));
  return [h('div.scroll', element), h('div.legend', used.map(key))];
}

/** Arrows that share a gutter and a stretch of rows get different tracks, while there are any. */
function assignTracks(links, laneOf) {
  links.forEach((link, i) => {
    link.gutter = laneOf(link.to) + (laneOf(link.from) > laneOf(link.to) ? 1 : 0);
    const taken = links.slice(0, i)
      .filter((other) => other.gutter === link.gutter && other.to >= link.from)
      .map((other) => other.track);
    link.track = TRACKS.find((track) => !taken.includes(track)) ?? TRACKS[i % TRACKS.length];
  });
}

function key(kind) {
  const meaning = {
    saw: 'from a store to a load that saw it',
    missed: 'from a store to a load that missed it',
    overwrittenBy: 'from a store to the one that it overwrote',
  }[kind];
  return h('span.keyed', s('svg.line-key', {viewBox: '0 0 26 10', 'aria-hidden': 'true'}, s(`path.${kind}`, {d: 'M0 5H26'})), meaning);
}

function box(step) {
  const isCulprit = step.missed !== null || step.overwrittenBy !== null;
  const notes = Object.entries(RELATIONS).filter(([kind]) => step[kind] > 0)
    .map(([kind, verb]) => h(`span.relation.${kind}`, `${verb} #${step[kind]}`));
  return h(`div.step.${step.op}`, {class: isCulprit && 'culprit', title: step.source},
    h('div', h('b', step.op), ' ', operands(step)),
    h('small', h('span', [step.site ?? (step.line && `line ${step.line}`), step.ordering].filter(Boolean).join(' · ')), notes));
}

function operands({op, location, value, stored}) {
  return {
    fence: '',
    store: `${location} = ${value}`,
    load: `${location} → ${value}`,
    }[op] ?? `${location} → ${value}, ${stored === null ? 'fails' : `now ${stored}`}`;
}

/**
 * Leaves the source along its own row, which is otherwise empty, and goes on in the gutter beside
 * the target. So no arrow crosses a step.
 */
function route(source, target, origin, track, shift) {
  const [a, b] = [source.getBoundingClientRect(), target.getBoundingClientRect()];
  const entersLeft = a.left <= b.left + 1;
  const leavesRight = a.right < b.left;
  const side = entersLeft ? -1 : 1;
  const x1 = (leavesRight ? a.right : a.left) - origin.left;
  const x2 = (entersLeft ? b.left : b.right) - origin.left + side;
  const padding = b.left - target.parentElement.getBoundingClientRect().left;
  const gutter = x2 + (side + track) * padding;
  const [y1, y2] = [a, b].map((rect) => rect.top + rect.height / 2 - origin.top + shift);
  const down = Math.sign(y2 - y1) * CORNER;
  const across = Math.sign(gutter - x1) * CORNER;
  return `M${x1} ${y1}H${gutter - across}q${across} 0 ${across} ${down}`
    + `V${y2 - down}q0 ${down} ${-side * CORNER} ${down}H${x2}`;
}
