// What is at the selected address: the way to it through the BOT, its cards and its objects.

import {path} from '../shell/api.js';
import {h, refresh} from '../shell/dom.js';
import {address, bytes, bytesInFull, count, plural, words} from '../shell/format.js';
import {button, empty, panel} from '../widgets/basics.js';
import {stateLabel} from '../widgets/cell-states.js';
import {plainTable} from '../widgets/table.js';
import {botDiagram, describeEntry} from './bot-diagram.js';
import {readSpaces} from './heap-watch.js';
import {hasBotAt, spaceAt} from './map-layout.js';
import {coveringObject} from './young-search.js';

const ROWS = 8;
const SHOWN_REFERENCES = 3;

/** Stands for addresses that are not committed, or that lie between two spaces. */
const NO_SPACE = {name: 'no space', role: 'none'};

export class Inspector {
  #api;
  #heap;
  #hasAges = false;
  #select;
  #drawn = null;
  #lookup = h('div');
  #cards = h('div');
  #objects = h('div');
  #caption = h('span');

  constructor(api, heap, select) {
    this.#api = api;
    this.#heap = heap;
    this.#select = select;
    this.lookupPanel = panel('Block offset table', this.#caption, this.#lookup);
    this.tables = h('div.columns.lopsided', {hidden: true}, panel('Objects', null, this.#objects), panel('Cards', null, this.#cards));
    refresh(this.#lookup, empty('Choose a square on the map to see how the collector finds the object there.'));
  }

  /** Shows an offset, and gives its lookup, or null if the BOT does not cover it. */
  async show(offset) {
    const {name, cardSize} = this.#heap;
    const card = Math.floor(offset / cardSize);
    const spaces = await readSpaces(this.#api, name);
    const space = spaceAt(spaces, offset) ?? NO_SPACE;
    this.#hasAges = spaces.some(({role}) => role === 'young');
    const lookup = hasBotAt(spaces, offset) ? await this.#lookUp(offset) : null;
    const isYoung = space.role === 'young' && offset < space.offset + space.extentBytes;
    const young = isYoung ? await coveringObject(this.#api, name, space, offset) : null;
    const [cards, objects] = await Promise.all([
      lookup && this.#api.get(path`/heaps/${name}/cards?from=${Math.max(0, card - ROWS / 2)}&limit=${ROWS}`),
      this.#api.get(path`/heaps/${name}/objects?from=${lookup?.start ?? young?.offset ?? offset}&limit=${ROWS}`),
    ]);
    // Drawing the same lookup again would replay its animation.
    const drawing = JSON.stringify([offset, lookup ?? [space, young]]);
    if (drawing !== this.#drawn) {
      this.#drawn = drawing;
      refresh(this.#caption, `${address(offset)} in ${space.name}`, lookup && ` · ${plural(lookup.hops.length, 'hop')}`);
      refresh(this.#lookup, lookup ? botDiagram(offset, lookup, cardSize, space) : withoutTable(offset, space, young));
    }
    this.tables.hidden = false;
    refresh(this.#cards, cards ? this.#cardTable(cards.items, card) : empty('The collector scans no card here.'));
    refresh(this.#objects, objects.items.length > 0 ? this.#objectTable(objects.items, offset) : empty('No object starts at or after this address.'));
    return lookup;
  }

  #lookUp(offset) {
    return this.#api.get(path`/heaps/${this.#heap.name}/bot/lookup?offset=${offset}`).catch((problem) => {
      // A collection can shrink the space meanwhile, and a run of regions can have gaps.
      if (problem.field !== 'offset') {
        throw problem;
      }
      return null;
    });
  }

  #link(offset) {
    return button(address(offset), () => this.#select(offset), {class: 'link mono'});
  }

  #cardTable(cards, selected) {
    return plainTable('Cards', [
      {title: 'Card', numeric: true, cell: (card) => count(card.index)},
      {title: 'State', cell: (card) => (card.dirty ? h('span.keyed', h('i.swatch.dirty'), 'dirty') : 'clean')},
      {title: 'Entry', numeric: true, cell: (card) => card.botEntry},
      {title: 'Means', cell: (card) => describeEntry(card.botEntry, this.#heap.cardSize)},
    ], cards, (card) => card.index === selected && 'current');
  }

  #objectTable(objects, offset) {
    const references = ({references: slots, slots: total}) => h('span.references',
      slots.slice(0, SHOWN_REFERENCES).map((target) => (target === null ? h('span.muted.mono', 'null') : this.#link(target))),
      total > SHOWN_REFERENCES && h('span.muted', `+${count(total - SHOWN_REFERENCES)}`));
    return plainTable('Objects', [
      {title: 'Address', isLead: true, cell: (object) => this.#link(object.offset)},
      {title: 'Size', numeric: true, cell: (object) => h('span', {title: plural(object.bytes, 'byte')}, bytes(object.bytes))},
      {title: 'Kind', cell: (object) => words(object.kind)},
      {title: 'State', cell: (object) => stateLabel(object.state)},
      ...(this.#hasAges ? [{title: 'Age', numeric: true, cell: (object) => object.age}] : []),
      {title: 'References', cell: references},
    ], objects, (object) => offset >= object.offset && offset < object.offset + object.bytes && 'current');
  }
}

/** What is at an address that the BOT does not cover. `young` is the object there, if any. */
function withoutTable(offset, space, young) {
  const mono = (at) => h('span.mono', address(at));
  if (space === NO_SPACE) {
    return h('p', mono(offset), ' is in no space now. The heap may commit it when it grows.');
  }
  if (space.role === 'free') {
    return h('p', mono(offset), ' is in a free region, which has no objects and no entries in the table.');
  }
  if (young === null) {
    return h('p', mono(offset), ` is in ${space.name}, but no object is there now. The table covers only what has been allocated outside young spaces.`);
  }
  return h('ol.steps',
    h('li', mono(offset), ` is in ${space.name}, which has no entries in the table: no card scan ever enters a young space.`),
    h('li', `Walking the objects of ${space.name} in order finds `,
      h('strong', `the ${words(young.kind)} of ${bytesInFull(young.bytes)} at `, mono(young.offset)),
      `. It is of age ${young.age}, and the address is ${plural(offset - young.offset, 'byte')} into it.`));
}
