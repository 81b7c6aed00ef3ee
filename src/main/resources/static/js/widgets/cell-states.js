// The five cell states, each with a colour and a mark, so that either tells it from the others.

import {h, s} from '../shell/dom.js';
import {colour} from '../shell/theme.js';

/** In the order in which an object meets them. A mark is an SVG path in a box of 12 by 12. */
export const STATES = [
  {name: 'NewWhite', mark: '', meaning: 'Allocated, and not yet found by the collector.'},
  {name: 'NewGrey', mark: 'M3 9L9 3', meaning: 'Found, and waiting for its first scan.'},
  {name: 'NewBlack', mark: '', meaning: 'Scanned. A store into it takes the barrier’s slow path.'},
  {name: 'OldGrey', mark: 'M3 9L9 3M3 3L9 9', meaning: 'Stored into after its scan, and remembered for another.'},
  {name: 'OldBlack', mark: 'M5.4 6a.6 .6 0 1 0 1.2 0a.6 .6 0 1 0 -1.2 0', meaning: 'Scanned again.'},
];

const MARK_BOX = 12;
const BY_NAME = new Map(STATES.map((state) => [state.name, {...state, outline: new Path2D(state.mark)}]));

/** A state's square in SVG. */
export function stateSquare(name) {
  return s(`svg.swatch.${name}`, {viewBox: `0 0 ${MARK_BOX} ${MARK_BOX}`, 'aria-hidden': 'true'},
    s('rect', {x: 0.4, y: 0.4, width: 11.2, height: 11.2, rx: 2}),
    s('path', {d: BY_NAME.get(name).mark}));
}

export function stateLabel(name) {
  return h('span.keyed', stateSquare(name), name);
}

/** Draws a state's mark on a canvas, in the square of side `size` at (x, y). */
export function paintMark(pen, name, x, y, size) {
  const {mark, outline} = BY_NAME.get(name);
  if (mark !== '') {
    pen.save();
    pen.translate(x, y);
    pen.scale(size / MARK_BOX, size / MARK_BOX);
    pen.strokeStyle = colour(`on-${name}`);
    pen.lineWidth = 1.2;
    pen.stroke(outline);
    pen.restore();
  }
}

/** A canvas fill of the state's colour, tiled with its mark. */
export function statePattern(name) {
  const size = Math.round(MARK_BOX * devicePixelRatio);
  const pen = h('canvas', {width: size, height: size}).getContext('2d');
  pen.fillStyle = colour(name);
  pen.fillRect(0, 0, size, size);
  paintMark(pen, name, 0, 0, size);
  return pen.createPattern(pen.canvas, 'repeat');
}
