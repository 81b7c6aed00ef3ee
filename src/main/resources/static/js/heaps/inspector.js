// What is at the selected address: the way to it through the BOT, its cards and its objects.

import {path} from '../shell/api.js';
import {h, refresh} from '../shell/dom.js';
import {address, bytes, count, plural, words} from '../shell/format.js';
import {button, empty, panel} from '../widgets/basics.js';
import {stateLabel} from '../widgets/cell-states.js';
import {plainTable} from '../widgets/table.js';
import {botDiagram, describeEntry} from './bot-diagram.js';
import {hasBotAt} from './map-layout.js';

const ROWS = 8;
const SHOWN_REFERENCES = 3;

export class Inspector {
  #api;
  #heap;
  #hasYoung = false;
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
    const lookup = await this.#lookUp(offset);
    const [cards, objects] = await Promise.all([
      lookup && this.#api.get(path`/heaps/${name}/cards?from=${Math.max(0, card - ROWS / 2)}&limit=${ROWS}`),
      this.#api.get(path`/heaps/${name}/objects?from=${lookup?.start ?? offset}&limit=${ROWS}`),
    ]);
    // Drawing the same lookup again would replay its animation.
    const drawing = JSON.stringify([offset, lookup]);
    if (drawing !== this.#drawn) {
      this.#drawn = drawing;
      refresh(this.#caption, address(offset), lookup && ` · ${plural(lookup.hops.length, 'hop')}`);
      refresh(this.#lookup, lookup ? botDiagram(offset, lookup, cardSize) : empty(this.#whyUncovered()));
    }
    this.tables.hidden = false;
    refresh(this.#cards, cards ? this.#cardTable(cards.items, card) : empty('No card is in use here.'));
    refresh(this.#objects, objects.items.length > 0 ? this.#objectTable(objects.items, offset) : empty('No object starts at or after this address.'));
    return lookup;
  }

  async #lookUp(offset) {
    const {name} = this.#heap;
    const {spaces} = await this.#api.get(path`/heaps/${name}/map?to=8&bins=1`);
    this.#hasYoung = spaces.some(({role}) => role === 'young');
    if (!hasBotAt(spaces, offset)) {
      return null;
    }
    return this.#api.get(path`/heaps/${name}/bot/lookup?offset=${offset}`).catch((problem) => {
      // A collection can shrink the space between the two requests.
      if (problem.field !== 'offset') {
        throw problem;
      }
      return null;
    });
  }

  #whyUncovered() {
    return this.#hasYoung
      ? 'The table covers only the used part of the old space. Young spaces are never searched by address.'
      : 'The table covers only the part of the heap that has been allocated in.';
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
      {title: 'Address', cell: (object) => this.#link(object.offset)},
      {title: 'Size', numeric: true, cell: (object) => bytes(object.bytes)},
      {title: 'Kind', cell: (object) => words(object.kind)},
      {title: 'State', cell: (object) => stateLabel(object.state)},
      ...(this.#hasYoung ? [{title: 'Age', numeric: true, cell: (object) => object.age}] : []),
      {title: 'References', cell: references},
    ], objects, (object) => offset >= object.offset && offset < object.offset + object.bytes && 'current');
  }
}
