// Draws the stepper's objects. A name always has the same place, so nothing moves between steps.

import {s} from '../shell/dom.js';
import {arrowhead} from '../widgets/basics.js';
import {NAMES} from './lesson.js';

/** Column and row, by name. The first graph reads from left to right. */
const PLACES = [[0, 1], [1, 1], [2, 0], [2, 2], [3, 0], [2, 1], [0, 2], [1, 2], [0, 0], [1, 0], [3, 1], [3, 2]];
const [WIDTH, HEIGHT, SLOT_WIDTH] = [138, 58, 34];
const [COLUMN, ROW] = [204, 116];
const [LEFT, TOP] = [34, 34];

function corner(name) {
  const [column, row] = PLACES[NAMES.indexOf(name)];
  return {x: LEFT + column * COLUMN, y: TOP + row * ROW};
}

/** `changed` names the objects whose state the last step changed. */
export function graph(lesson, changed) {
  const reachable = lesson.routes();
  return s('svg.graph', {viewBox: `0 0 ${2 * LEFT + 3 * COLUMN + WIDTH} ${2 * TOP + 2 * ROW + HEIGHT}`, role: 'list', 'aria-label': 'Objects'},
    arrowhead('reference', 'reference'),
    lesson.objects.map(({name, slots}) => slots.map((target, slot) => target !== null && edge(name, slot, target))),
    lesson.objects.map((object) => node(object, {
      tag: lesson.roots.includes(object.name) ? 'root' : !reachable.has(object.name) && 'unreachable',
      isChanged: changed.includes(object.name),
    })));
}

function node({name, state, slots}, {tag, isChanged}) {
  const {x, y} = corner(name);
  const label = [`${name}: ${state}`, tag, ...slots.map((target, slot) => `slot ${slot} is ${target}`)].filter(Boolean).join(', ');
  return s(`g.node.${state}`, {class: [tag, isChanged && 'changed'].filter(Boolean).join(' '), transform: `translate(${x} ${y})`, role: 'listitem', 'aria-label': label},
    s('rect.body', {width: WIDTH, height: HEIGHT, rx: 8}),
    s('text.name', {x: 12, y: 25}, name),
    s('text', {x: 12, y: 46}, state),
    slots.map((target, slot) => s('g', {transform: `translate(${WIDTH - SLOT_WIDTH} ${4 + slot * 26})`},
      s('rect.slot', {width: SLOT_WIDTH - 4, height: 24, rx: 5}),
      s('text.index', {x: 4, y: 16}, slot),
      s('text.target', {x: 15, y: 16}, target ?? '·'))),
    tag && s('text.tag', {x: 2, y: -9}, tag === 'root' ? '▼ root' : tag));
}

/** To the next column an edge is a curve. Any other keeps to the lanes between the objects. */
function edge(name, slot, target) {
  const [from, to] = [corner(name), corner(target)];
  const [x1, y1] = [from.x + WIDTH, from.y + 16 + slot * 26];
  const [x2, y2] = [to.x - 2, to.y + HEIGHT / 2 + Math.sign(from.y - to.y) * 12];
  const attributes = {'marker-end': 'url(#reference)'};
  if (to.x - from.x === COLUMN) {
    return s('path.reference', {...attributes, d: `M${x1} ${y1}C${x1 + 36} ${y1} ${x2 - 36} ${y2} ${x2} ${y2}`});
  }
  const spread = 4 * ((NAMES.indexOf(name) + 2 * slot) % 4);
  const isDown = to.y > from.y;
  const end = isDown ? to.y - 2 : to.y + HEIGHT + 2;
  const lane = isDown ? end - 22 - spread : end + 16 + spread;
  const [out, entry] = [x1 + 22 - 10 * slot, to.x + 88 + 3 * spread];
  return s('path.reference', {...attributes, d: rounded([[x1, y1], [out, y1], [out, lane], [entry, lane], [entry, end]])});
}

/** A path of upright and level lines through the points, with its corners rounded. */
function rounded(points) {
  const towards = ([x, y], [otherX, otherY]) => `${x + 6 * Math.sign(otherX - x)} ${y + 6 * Math.sign(otherY - y)}`;
  const corners = points.slice(1, -1).map((point, i) =>
    `L${towards(point, points[i])}Q${point.join(' ')} ${towards(point, points[i + 2])}`);
  return `M${points[0].join(' ')}${corners.join('')}L${points.at(-1).join(' ')}`;
}
