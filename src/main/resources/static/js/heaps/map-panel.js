// The map with its controls. It owns the viewport, and asks the service for just what is in view.

import {path} from '../shell/api.js';
import {hasRegions} from '../shell/catalog.js';
import {fill, h, refresh} from '../shell/dom.js';
import {address, bytes, sum} from '../shell/format.js';
import {coalesced} from '../shell/polling.js';
import {button, panel, toast} from '../widgets/basics.js';
import {stateLabel, STATES} from '../widgets/cell-states.js';
import {MapGrid} from './map-grid.js';
import {regionKinds, regionSwatch, regionTable} from './regions.js';
import {MAX_BINS, Viewport, WORD_BYTES} from './viewport.js';

const ZOOM_FACTOR = 4;

export class MapPanel {
  #heap;
  #onMove;
  #selected = null;
  #scale = h('span');
  #overview = h('div.overview', {'aria-hidden': 'true'});
  #regions;
  #regionTable = h('div');
  #buttons;

  /** In all spaces, as of the last picture. */
  usedBytes = 0;

  /** Whether a heap with regions is coloured by its cell states instead. */
  showsStates;

  /** `onMove` hears of a new viewport or colouring, `onSelect` of a chosen offset, and `onLookUp` of a typed one. */
  constructor({api, signal}, heap, collector, viewport, {showsStates, onMove, onSelect, onLookUp}) {
    this.showsStates = showsStates;
    this.#heap = heap;
    this.#regions = hasRegions(collector) ? {sizeBytes: heap.regionSize, kinds: regionKinds(collector)} : null;
    this.#onMove = onMove;
    this.viewport = viewport;
    this.grid = new MapGrid(signal, this.#regions, {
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
    const legend = h('div.legend');
    this.element = panel('Map', this.#scale,
      h('div.toolbar',
        h('div.segments', whole, cards, words),
        h('div.segments', out, closer),
        this.#colourSwitch(legend),
        addressForm(viewport, onLookUp)),
      this.#overview,
      this.grid.element,
      legend,
      this.#regionTable);
  }

  /** Only a heap with regions has two ways to colour its map. */
  #colourSwitch(legend) {
    const key = (kind, text) => h('span.keyed', h(`i.swatch.${kind}`), text);
    const choose = (isByRegion) => {
      this.grid.isByRegion = isByRegion;
      [byRegion.ariaPressed, byState.ariaPressed] = [isByRegion, !isByRegion];
      fill(legend,
        isByRegion
          ? [[...this.#regions.kinds.values()].map((kind) => h('span.keyed', regionSwatch(kind), kind.name)), key('waste', 'Waste, filler or baseline')]
          : [STATES.map(({name}) => stateLabel(name)), key('free', 'Free or filler')],
        key('dirty', 'Dirty cards'));
    };
    const option = (label, showsStates) => button(label, () => {
      this.showsStates = showsStates;
      choose(!showsStates);
      this.#onMove();
    });
    const [byRegion, byState] = [option('Regions', false), option('States', true)];
    choose(this.#regions !== null && !this.showsStates);
    return this.#regions && h('div.segments', byRegion, byState);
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
      api.get(`${path`/heaps/${name}/map`}?${viewport.query}`),
      // An object takes at least a word, so this many cover the view.
      viewport.binBytes === WORD_BYTES
        ? api.get(path`/heaps/${name}/objects?from=${viewport.from}&limit=${MAX_BINS}`)
        : {items: []},
    ]);
    this.usedBytes = sum(map.spaces.map((space) => space.usedBytes));
    viewport.size.committedBytes = map.committedBytes;
    const isCurrent = viewport === this.viewport;
    if (isCurrent && viewport.isWhole) {
      this.viewport = new Viewport(viewport.size);
    }
    this.grid.update(map, objects.items);
    const unit = {[cardSize]: 'one card', [WORD_BYTES]: 'one word'}[map.binBytes] ?? bytes(map.binBytes);
    const committed = map.committedBytes < map.heapBytes ? ` · ${bytes(map.committedBytes)} of ${bytes(map.heapBytes)} committed` : '';
    const squares = map.bins.length > 0 ? `a square is ${unit}${map.sampled ? ', sampled' : ''}` : 'no space lies here now';
    refresh(this.#scale, `${address(map.from)} to ${address(map.to)} · ${squares}${committed}`);
    refresh(this.#overview, overview(map, viewport.heapBytes, this.#regions?.kinds));
    refresh(this.#regionTable, this.#regions && regionTable(this.#regions.kinds, map.spaces, this.#regions.sizeBytes));
    this.grid.element.ariaBusy = !isCurrent;
  }
}

/** The whole heap in one strip, with a frame around the part in view. */
function overview(map, heapBytes, kinds) {
  const share = (amount) => `${(100 * amount) / heapBytes}%`;
  const place = (space) => ({left: share(space.offset), width: share(space.capacityBytes)});
  const whole = (space) => h('div.space', {style: place(space)},
    h('i', {style: {width: `${(100 * space.usedBytes) / space.capacityBytes}%`}}),
    h('span', space.name));
  const regions = (space) => h('i', {style: {...place(space), background: `var(--${kinds.get(space.name).tint})`}});
  return [
    map.spaces.map(kinds ? regions : whole),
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
