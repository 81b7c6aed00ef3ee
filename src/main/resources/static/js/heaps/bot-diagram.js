// A lookup in the block offset table, hop by hop: as a drawing, and in words.

import {h, s} from '../shell/dom.js';
import {address, bytesInFull, count, plural, words} from '../shell/format.js';
import {arrowhead} from '../widgets/basics.js';
import {WORD_BYTES} from './viewport.js';

const LEFT = 44;
const BLOCK_WIDTH = 112;
const BOX_TOP = 58;
const BOX_HEIGHT = 30;
const ANIMATION_MILLIS = 1500;

/** What a card's entry says. */
export function describeEntry(entry, cardSize) {
  const cardWords = cardSize / WORD_BYTES;
  return entry < cardWords ? describeOffset(entry) : `${plural(16 ** (entry - cardWords), 'card')} back`;
}

export function botDiagram(offset, lookup, cardSize, space) {
  return [h('div.scroll', {tabindex: 0, role: 'group', 'aria-label': 'Cards visited'}, drawing(lookup)), steps(offset, lookup, cardSize, space)];
}

/** The cards that the lookup read, in address order, so the hops run from right to left. */
function drawing(lookup) {
  const cards = [...lookup.hops, lookup].toReversed();
  const pitch = Math.max(7 * count(cards.at(-1).card).length + 12, Math.min(96, 960 / cards.length));
  const middle = (i) => LEFT + BLOCK_WIDTH + 36 + (i + 0.5) * pitch;
  const width = middle(cards.length) - pitch / 2 + 4;
  const arc = (i, from, to, rise, label, kind) => {
    const delay = (cards.length - 1 - i) * Math.min(250, ANIMATION_MILLIS / cards.length);
    const top = BOX_TOP - rise;
    return s(`g.${kind}`, {style: {animationDelay: `${delay}ms`}},
      s('path', {d: `M${from} ${BOX_TOP}C${from} ${top} ${to} ${top} ${to} ${BOX_TOP - 1}`, 'marker-end': `url(#bot-${kind})`}),
      s('text', {x: (from + to) / 2, y: BOX_TOP - 0.75 * rise - 6}, label));
  };
  const textLine = BOX_TOP + BOX_HEIGHT / 2 + 4;
  const underLine = BOX_TOP + BOX_HEIGHT + 15;
  return s('svg.bot', {
    viewBox: `0 0 ${width} ${underLine + 6}`,
    role: 'img',
    'aria-label': `${plural(lookup.hops.length, 'back-skip')}, listed below`,
    style: {width: `${width}px`, minWidth: `${Math.round(0.7 * width)}px`},
  },
  arrowhead('bot-hop', 'hop'),
  arrowhead('bot-offset', 'offset'),
  s('text.axis', {x: 0, y: textLine}, 'entry'),
  s('text.axis', {x: 0, y: underLine}, 'card'),
  s('rect.block', {x: LEFT, y: BOX_TOP, width: BLOCK_WIDTH, height: BOX_HEIGHT, rx: 4}),
  s('text.entry', {x: LEFT + BLOCK_WIDTH / 2, y: textLine}, address(lookup.walkFrom)),
  s('text', {x: LEFT + BLOCK_WIDTH / 2, y: underLine}, 'block start'),
  cards.map(({card, entry, toCard}, i) => [
    s('rect.card', {x: middle(i) - pitch / 2 + 3, y: BOX_TOP, width: pitch - 6, height: BOX_HEIGHT, rx: 4}),
    s('text.entry', {x: middle(i), y: textLine}, entry),
    s('text', {x: middle(i), y: underLine}, count(card)),
    i === 0
      ? arc(i, middle(i) - 6, LEFT + BLOCK_WIDTH / 2, 34, describeOffset(entry), 'offset')
      : arc(i, middle(i) - 6, middle(i - 1) + 6, 22 + 2 * Math.log2(card - toCard), `−${count(card - toCard)}`, 'hop'),
  ]));
}

function describeOffset(entry) {
  return `${plural(entry, 'word')} back`;
}

/** Neighbouring hops with the same entry, as one. */
function stretches(hops) {
  const found = [];
  for (const hop of hops) {
    if (found.at(-1)?.entry === hop.entry) {
      Object.assign(found.at(-1), {toCard: hop.toCard, times: found.at(-1).times + 1});
    } else {
      found.push({...hop, times: 1});
    }
  }
  return found;
}

function steps(offset, lookup, cardSize, space) {
  const mono = (at) => h('span.mono', address(at));
  // Only a space that is swept allocates between its objects. Elsewhere such a block is a filler.
  const isWaste = lookup.kind === 'free' && space.role !== 'sticky';
  const found = {free: isWaste ? 'filler' : 'free block'}[lookup.kind] ?? words(lookup.kind);
  return h('ol.steps',
    h('li', mono(offset), ` is on card ${count(Math.floor(offset / cardSize))}.`),
    stretches(lookup.hops).map(({entry, toCard, times}) => h('li',
      `Entry ${entry} means ${describeEntry(entry, cardSize)}: ${plural(times, 'hop')}, to card ${count(toCard)}.`)),
    h('li', `Entry ${lookup.entry} is an offset: a block starts ${plural(lookup.entry, 'word')} before that card, at `, mono(lookup.walkFrom), '.'),
    h('li',
      lookup.blocksWalked === 0 ? 'That block covers the address: ' : `Walking forward over ${plural(lookup.blocksWalked, 'block')} finds `,
      h('strong', `the ${found} of ${bytesInFull(lookup.bytes)} at `, mono(lookup.start)), '.',
      isWaste && ` It is waste: nothing can be allocated there until a collection has freed that part of ${space.name}.`));
}
