// Where each of a map's bins goes: one block of rows for each space, in address order.
// Spaces that are sets of regions lie anywhere, so those share one block. Addresses that are not
// committed have no bins.

import {sum} from '../shell/format.js';

const HEADING_HEIGHT = 28;
const GUTTER_WIDTH = 76;
const LEAST_PITCH = 9;

export class MapLayout {
  #indices;

  /** `regions`, if the heap has them, gives their `sizeBytes` and `kinds`. */
  constructor(map, width, regions) {
    this.map = map;
    this.regions = regions;
    this.left = GUTTER_WIDTH;
    this.columns = width - GUTTER_WIDTH >= 64 * LEAST_PITCH ? 64 : 32;
    this.pitch = (width - GUTTER_WIDTH) / this.columns;
    this.width = width;
    this.height = 0;
    this.sections = [];
    this.#indices = new Map(map.bins.map((bin, index) => [bin.offset, index]));
    const spaces = regions ? [together(map.spaces)] : map.spaces.toSorted((a, b) => a.offset - b.offset);
    for (const [place, space] of spaces.entries()) {
      const first = this.#firstBinFrom(space.offset);
      const bins = this.#firstBinFrom(spaces[place + 1]?.offset ?? Infinity) - first;
      if (bins > 0) {
        const top = this.height + HEADING_HEIGHT;
        const rows = Math.ceil(bins / this.columns);
        this.sections.push({space, first, bins, rows, top});
        this.height = top + rows * this.pitch;
      }
    }
  }

  /** A bin that two spaces share goes to the later one, since a space fills from its start. */
  #firstBinFrom(offset) {
    const {bins, binBytes, to} = this.map;
    const index = bins.findIndex((bin) => bin.offset + binBytes > offset);
    return offset >= to || index < 0 ? bins.length : index;
  }

  /** A bin, less any part of it that lies before the space under which it is drawn. */
  bin(index) {
    const bin = this.map.bins[index];
    const {offset, usedBytes} = this.sectionOf(index).space;
    if (bin.offset >= offset) {
      return bin;
    }
    // Every space after the first is young: it has no cards, and all that it holds is white.
    const white = Math.min(usedBytes, bin.offset + this.map.binBytes - offset);
    return {offset, bytes: white > 0 ? {NewWhite: white} : {}, dirtyCards: 0};
  }

  /** The index of the bin that holds an offset. It is -1 if the map has none. */
  indexOf(offset) {
    const {from, binBytes} = this.map;
    return this.#indices.get(from + Math.floor((offset - from) / binBytes) * binBytes) ?? -1;
  }

  sectionOf(index) {
    return this.sections.find(({first, bins}) => index >= first && index < first + bins);
  }

  /** A bin's top left corner, or null if the map does not show it. */
  corner(index) {
    const section = this.sectionOf(index);
    if (!section) {
      return null;
    }
    const place = index - section.first;
    return {
      x: this.left + (place % this.columns) * this.pitch,
      y: section.top + Math.floor(place / this.columns) * this.pitch,
    };
  }

  /** The index of the bin at a point, or null. */
  indexAt(x, y) {
    const column = Math.floor((x - this.left) / this.pitch);
    const section = this.sections.find(({top, rows}) => y >= top && y < top + rows * this.pitch);
    if (!section || column < 0 || column >= this.columns) {
      return null;
    }
    const place = Math.floor((y - section.top) / this.pitch) * this.columns + column;
    return place < section.bins ? section.first + place : null;
  }
}

function together(spaces) {
  const total = (field) => sum(spaces.map((space) => space[field]));
  return {name: 'heap', offset: 0, capacityBytes: total('capacityBytes'), usedBytes: total('usedBytes')};
}

export function spaceAt(spaces, offset) {
  return spaces.find((space) => offset >= space.offset && offset < space.offset + space.capacityBytes);
}

/** The first space that a bin overlaps. */
export function spaceOfBin(spaces, bin) {
  return spaces.find((space) => bin.offset < space.offset + space.capacityBytes);
}

export function hasBotAt(spaces, offset) {
  const space = spaceAt(spaces, offset);
  return space !== undefined && space.role !== 'young' && offset < space.offset + space.extentBytes;
}
