// The map with its controls. It owns the viewport, and asks the service for just what is in view.

import {path} from '../shell/api.js';
import {h, refresh} from '../shell/dom.js';
import {address, bytes} from '../shell/format.js';
import {coalesced} from '../shell/polling.js';
import {button, panel, toast} from '../widgets/basics.js';
import {stateLabel, STATES} from '../widgets/cell-states.js';
import {MapGrid} from './map-grid.js';
import {MAX_BINS, Viewport, WORD_BYTES} from './viewport.js';

const ZOOM_FACTOR = 4;

export class MapPanel {
  #heap;
  #onMove;
  #selected = null;
  #scale = h('span');
  #overview = h('div.overview', {'aria-hidden': 'true'});
  #buttons;

  /** In all spaces, as of the last picture. */
  usedBytes = 0;

  /** `onMove` hears of a new viewport, and `onSelect` of a chosen offset. */
  constructor({api, signal}, heap, viewport, {onMove, onSelect}) {
    this.#heap = heap;
    this.#onMove = onMove;
    this.viewport = viewport;
    this.grid = new MapGrid(signal, {
      select: onSelect,
      zoom: (steps, offset) => this.#zoom(steps, offset),
      reveal: (offset) => this.reveal(offset),
    });
    this.reload = coalesced(() => this.#load(api));
    this.#overview.addEventListener('click', (event) => {
      const box = this.#overview.getBoundingClientRect();
      this.#move(this.viewport.around(((event.clientX - box.left) / box.width) * viewport.heapBytes));
    });
    const level = (label, binBytes) => button(label, () => this.#move(this.viewport.around(this.#focus, binBytes)));
    this.#buttons = {
      whole: level('Whole heap', Infinity),
      cards: level('Cards', heap.cardSize),
      words: level('Objects', WORD_BYTES),
      out: button('−', () => this.#zoom(-1, this.#focus), {'aria-label': 'Zoom out'}),
      in: button('+', () => this.#zoom(1, this.#focus), {'aria-label': 'Zoom in'}),
    };
    this.#showLevel();
    const {whole, cards, words, out, in: closer} = this.#buttons;
    this.element = panel('Map', this.#scale,
      h('div.toolbar', h('div.segments', whole, cards, words), h('div.segments', out, closer), addressForm(viewport, onSelect)),
      this.#overview,
      this.grid.element,
      h('div.legend',
        STATES.map(({name}) => stateLabel(name)),
        h('span.keyed', h('i.swatch.dirty'), 'Dirty cards'),
        h('span.keyed', h('i.swatch.free'), 'Free or filler')));
  }

  /** What a zoom keeps in view: the selection, or else the bottom of the heap or the middle of the view. */
  get #focus() {
    if (this.#selected !== null && this.viewport.contains(this.#selected)) {
      return this.#selected;
    }
    return this.viewport.from === 0 ? 0 : this.viewport.middle;
  }

  mark(offset, lookup) {
    this.#selected = offset;
    this.grid.mark(offset, lookup);
  }

  /** Brings the nearest offset of the heap into view, and gives it. */
  reveal(wanted) {
    const offset = Math.max(0, Math.min(this.viewport.heapBytes - WORD_BYTES, wanted));
    if (!this.viewport.contains(offset)) {
      this.#move(this.viewport.around(offset));
    }
    return offset;
  }

  #zoom(steps, offset) {
    this.#move(this.viewport.around(offset, this.viewport.binBytes / ZOOM_FACTOR ** steps));
  }

  #move(viewport) {
    this.viewport = viewport;
    this.grid.element.ariaBusy = true;
    this.#showLevel();
    this.#onMove();
    this.reload().catch(toast);
  }

  #showLevel() {
    const {isWhole, binBytes} = this.viewport;
    this.#buttons.whole.ariaPressed = isWhole;
    this.#buttons.cards.ariaPressed = binBytes === this.#heap.cardSize;
    this.#buttons.words.ariaPressed = binBytes === WORD_BYTES;
    this.#buttons.out.ariaDisabled = isWhole;
    this.#buttons.in.ariaDisabled = binBytes === WORD_BYTES;
  }

  async #load(api) {
    const {viewport} = this;
    const {name, cardSize} = this.#heap;
    const [map, objects] = await Promise.all([
      api.get(path`/heaps/${name}/map?from=${viewport.from}&to=${viewport.to}&bins=${viewport.bins}`),
      // An object takes at least a word, so this many cover the view.
      viewport.binBytes === WORD_BYTES
        ? api.get(path`/heaps/${name}/objects?from=${viewport.from}&limit=${MAX_BINS}`)
        : {items: []},
    ]);
    this.usedBytes = map.spaces.reduce((total, space) => total + space.usedBytes, 0);
    this.grid.update(map, objects.items);
    const unit = {[cardSize]: 'one card', [WORD_BYTES]: 'one word'}[map.binBytes] ?? bytes(map.binBytes);
    refresh(this.#scale, `${address(map.from)} to ${address(map.to)} · a square is ${unit}${map.sampled ? ', sampled' : ''}`);
    refresh(this.#overview, overview(map, viewport.heapBytes));
    this.grid.element.ariaBusy = viewport !== this.viewport;
  }
}

/** The whole heap in one strip, with a frame around the part in view. */
function overview(map, heapBytes) {
  const share = (amount) => `${(100 * amount) / heapBytes}%`;
  return [
    map.spaces.map((space) => h('div.space', {style: {left: share(space.offset), width: share(space.capacityBytes)}},
      h('i', {style: {width: `${(100 * space.usedBytes) / space.capacityBytes}%`}}),
      h('span', space.name))),
    map.to - map.from < heapBytes && h('div.window', {style: {left: share(map.from), width: share(map.to - map.from)}}),
  ];
}

function addressForm({heapBytes}, onSelect) {
  const input = h('input.mono', {
    'aria-label': 'Address',
    placeholder: 'Address, as 0x1f40',
    autocomplete: 'off',
    oninput: () => input.setCustomValidity(''),
  });
  const onsubmit = (event) => {
    event.preventDefault();
    const offset = /^(0x[\da-f]+|\d+)$/i.test(input.value.trim()) ? Number(input.value) : Infinity;
    if (offset < heapBytes) {
      onSelect(offset);
    } else {
      input.setCustomValidity(`Give an offset below ${address(heapBytes)}, in decimal or with 0x.`);
      input.reportValidity();
    }
  };
  return h('form.segments.address', {onsubmit}, input, h('button', 'Look up'));
}
