// The map itself: squares on a canvas, with labels, the cursor and a lookup's hops drawn over them.

import {fill, h, onWidth, s} from '../shell/dom.js';
import {address, bytes, percent, plural} from '../shell/format.js';
import {onTheme} from '../shell/theme.js';
import {hasBotAt, MapLayout, spaceOfBin} from './map-layout.js';
import {paintMap} from './map-painter.js';
import {wasteBytes} from './regions.js';

const ROWS_PER_LABEL = 4;
const HELP = 'Click a square, or move with the arrow keys and press Enter. + and − zoom.';

export class MapGrid {
  #canvas = h('canvas');
  #labels = s('g');
  #marks = s('g');
  #pointer = s('g');
  #readout = h('p.readout', {id: 'map-readout'}, HELP);
  #surface;
  #actions;
  #regions;
  #isByRegion = false;
  #layout = null;
  #content = null;
  #selection = {offset: null, lookup: null};

  /** The offset under the pointer or the keyboard's cursor. */
  cursor = null;

  /** `actions` are `select(offset)`, `zoom(steps, offset)` and `reveal(offset)`. `regions` is as for a layout. */
  constructor(signal, regions, actions) {
    this.#regions = regions;
    this.#actions = actions;
    this.#surface = h('div.map', {
      tabindex: 0,
      role: 'application',
      'aria-label': 'Heap map',
      'aria-describedby': 'map-readout',
      onpointermove: (event) => this.#point(this.#offsetAt(event), 'off'),
      onpointerleave: () => this.#point(null, 'off'),
      onclick: (event) => this.#at(event, actions.select),
      ondblclick: (event) => this.#at(event, (offset) => actions.zoom(1, offset)),
      onkeydown: (event) => this.#press(event),
    }, this.#canvas, s('svg', {'aria-hidden': 'true'}, this.#labels, this.#marks, this.#pointer));
    this.element = h('div', this.#surface, this.#readout);
    onWidth(this.#surface, signal, () => this.#draw());
    onTheme(signal, () => this.#draw());
  }

  update(map, objects) {
    this.#content = {map, objects};
    this.#draw();
  }

  /** Whether squares have the colour of their region's kind, and not of their cell states. */
  set isByRegion(value) {
    this.#isByRegion = value;
    this.#draw();
  }

  mark(offset, lookup) {
    this.#selection = {offset, lookup};
    this.#drawMarks();
  }

  #draw() {
    if (this.#content === null || this.#surface.clientWidth === 0) {
      return;
    }
    const layout = new MapLayout(this.#content.map, this.#surface.clientWidth, this.#regions);
    this.#layout = layout;
    this.#surface.style.height = `${layout.height}px`;
    paintMap(this.#canvas, layout, this.#content.objects, this.#isByRegion);
    fill(this.#labels, layout.sections.map((section) => labels(layout, section)), cardEdges(layout));
    this.#drawMarks();
    this.#point(this.cursor, this.#readout.ariaLive);
  }

  #drawMarks() {
    const {offset, lookup} = this.#selection;
    if (this.#layout !== null) {
      fill(this.#marks, lookup && hops(this.#layout, lookup), offset !== null && this.#frame('selected', offset));
    }
  }

  #frame(kind, offset) {
    const corner = this.#layout.corner(this.#layout.indexOf(offset));
    const side = this.#layout.pitch + 1;
    return corner && ['halo', kind].map((part) =>
      s(`rect.${part}`, {x: corner.x - 1, y: corner.y - 1, width: side, height: side, rx: 2}));
  }

  /** Only the keyboard's moves are announced; the pointer makes too many. */
  #point(offset, announce) {
    this.cursor = offset;
    const index = offset === null ? -1 : this.#layout.indexOf(offset);
    const section = this.#layout?.sectionOf(index);
    this.#readout.ariaLive = announce;
    fill(this.#readout, section ? describe(this.#layout, index, section.space) : HELP);
    fill(this.#pointer, section && this.#frame('cursor', offset));
  }

  #offsetAt(event) {
    const box = this.#surface.getBoundingClientRect();
    const index = this.#layout?.indexAt(event.clientX - box.left, event.clientY - box.top) ?? null;
    return index === null ? null : this.#layout.bin(index).offset;
  }

  #at(event, action) {
    const offset = this.#offsetAt(event);
    if (offset !== null) {
      action(offset);
    }
  }

  #press(event) {
    if (this.#layout === null || event.ctrlKey || event.metaKey || event.altKey) {
      return;
    }
    const {map, columns} = this.#layout;
    const here = this.cursor ?? this.#selection.offset ?? map.from;
    // Within the view, a move steps over what is not committed.
    const index = this.#layout.indexOf(here);
    const target = (bins) => (index >= 0 && map.bins[index + bins] ? map.bins[index + bins].offset + (here - map.bins[index].offset) : here + bins * map.binBytes);
    const move = (bins) => () => this.#point(this.#actions.reveal(target(bins)), 'polite');
    const select = () => this.#actions.select(here);
    const zoom = (steps) => () => this.#actions.zoom(steps, here);
    const action = {
      'ArrowLeft': move(-1),
      'ArrowRight': move(1),
      'ArrowUp': move(-columns),
      'ArrowDown': move(columns),
      'PageUp': move(-map.bins.length),
      'PageDown': move(map.bins.length),
      'Enter': select,
      ' ': select,
      '+': zoom(1),
      '=': zoom(1),
      '-': zoom(-1),
    }[event.key];
    if (action) {
      event.preventDefault();
      action();
    }
  }
}

function labels(layout, {space, first, rows, top}) {
  const use = `${bytes(space.usedBytes)} of ${bytes(space.capacityBytes)} used`;
  return [
    s('text', {x: layout.left, y: top - 7}, s('tspan.name', space.name), s('tspan', {dx: 8}, use)),
    Array.from({length: Math.ceil(rows / ROWS_PER_LABEL)}, (_, i) => {
      const row = i * ROWS_PER_LABEL;
      return s('text.address', {x: layout.left - 7, y: top + (row + 0.5) * layout.pitch + 3},
        address(layout.bin(first + row * layout.columns).offset));
    }),
  ];
}

/** A tick before each card that the BOT covers, once a card takes several squares. */
function cardEdges(layout) {
  const {bins, binBytes, cardSize, spaces} = layout.map;
  if (cardSize < 4 * binBytes) {
    return null;
  }
  const ticks = bins
    .map((bin, index) => bin.offset % cardSize === 0 && hasBotAt(spaces, bin.offset) && layout.corner(index))
    .filter(Boolean)
    .map(({x, y}) => `M${x - 0.5} ${y}v${layout.pitch - 1}`);
  return s('path.card-edge', {d: ticks.join('')});
}

/** A dot on each card that a lookup read, and an arc for each hop that does not wrap around a row. */
function hops(layout, lookup) {
  const middle = (card) => {
    const corner = layout.corner(layout.indexOf(card * layout.map.cardSize));
    return corner && {x: corner.x + (layout.pitch - 1) / 2, y: corner.y + (layout.pitch - 1) / 2};
  };
  const arcs = lookup.hops.map((hop) => {
    const [from, to] = [middle(hop.card), middle(hop.toCard)];
    const length = from && to && to.x <= from.x ? Math.hypot(to.x - from.x, to.y - from.y) : 0;
    if (length < 2 * layout.pitch) {
      return null;
    }
    const bend = 1.5 * layout.pitch / length;
    const control = `${(from.x + to.x) / 2 - (to.y - from.y) * bend} ${(from.y + to.y) / 2 - (to.x - from.x) * bend}`;
    const d = `M${from.x} ${from.y}Q${control} ${to.x} ${to.y}`;
    return [s('path.halo', {d}), s('path.hop', {d})];
  });
  const stops = lookup.hops.map((hop) => middle(hop.toCard)).filter(Boolean);
  return [arcs, stops.map(({x, y}) => s('circle', {cx: x, cy: y, r: 4}))];
}

function describe(layout, index, space) {
  const {map} = layout;
  const bin = layout.bin(index);
  const shares = Object.entries(bin.bytes).map(([state, amount]) => `${state} ${percent(amount / map.binBytes)}`);
  const parts = [
    layout.regions ? `region ${Math.floor(bin.offset / layout.regions.sizeBytes)}, ${spaceOfBin(map.spaces, bin).name}` : space.name,
    space.offset === 0 && map.binBytes <= map.cardSize && `card ${Math.floor(bin.offset / map.cardSize)}`,
    shares.join(', ') || 'no objects',
    layout.regions && wasteBytes(bin, map) > 0 && `waste ${percent(wasteBytes(bin, map) / map.binBytes)}`,
    bin.dirtyCards > 0 && plural(bin.dirtyCards, 'dirty card'),
  ];
  return [h('b.mono', address(bin.offset)), parts.filter(Boolean).map((part) => ` · ${part}`)];
}
