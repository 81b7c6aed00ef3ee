// Paints a map's squares on a canvas.

import {sum} from '../shell/format.js';
import {colour} from '../shell/theme.js';
import {paintMark} from '../widgets/cell-states.js';
import {spaceOfBin} from './map-layout.js';
import {wasteBytes} from './regions.js';

/** Black at the bottom and white on top, as sediment settles. */
const LAYERS = ['OldBlack', 'NewBlack', 'OldGrey', 'NewGrey', 'NewWhite'];

/** `objects` are those in view, when squares are small enough to show where each one starts. */
export function paintMap(canvas, layout, objects, isByRegion) {
  const scale = devicePixelRatio;
  canvas.width = Math.round(layout.width * scale);
  canvas.height = Math.round(layout.height * scale);
  const pen = canvas.getContext('2d');
  const {map} = layout;
  const gap = Math.max(1, Math.round(scale));
  const starts = new Set(objects.map((object) => layout.indexOf(object.offset)));
  for (const index of map.bins.keys()) {
    const corner = layout.corner(index);
    if (corner !== null) {
      const bin = layout.bin(index);
      // Whole device pixels keep the edges sharp.
      const [x, y] = [Math.round(corner.x * scale), Math.round(corner.y * scale)];
      const height = Math.round((corner.y + layout.pitch) * scale) - y - gap;
      const width = Math.round((corner.x + layout.pitch) * scale) - x;
      // An object is drawn as one bar, with a gap only before the next.
      const continues = objects.length > 0 && !starts.has(index + 1) && isFull(bin, map) && isFull(map.bins[index + 1], map);
      const box = {x, y, height, width: continues ? width : width - (objects.length > 0 ? 2 : 1) * gap};
      if (isByRegion) {
        paintRegion(pen, box, bin, layout);
      } else {
        paintStates(pen, box, bin, map.binBytes);
      }
      if (bin.dirtyCards > 0) {
        paintDirty(pen, box, bin.dirtyCards / Math.max(1, map.binBytes / map.cardSize));
      }
    }
  }
}

const objectBytes = (bin) => sum(Object.values(bin.bytes));

function isFull(bin, map) {
  return bin !== undefined && objectBytes(bin) === map.binBytes;
}

/** In its region's colour, as high as it is full, with a cross on its waste. A region's first square has the letter of its kind. */
function paintRegion(pen, {x, y, width, height}, bin, {map, regions}) {
  const space = spaceOfBin(map.spaces, bin);
  const {tint, letter} = regions.kinds.get(space.name);
  const level = Math.min(height, Math.ceil((height * objectBytes(bin)) / map.binBytes));
  pen.fillStyle = colour(tint);
  pen.globalAlpha = space.role === 'free' ? 1 : 0.25;
  pen.fillRect(x, y, width, height);
  pen.globalAlpha = 1;
  pen.fillRect(x, y + height - level, width, level);
  const wasted = Math.min(height - level, Math.round((height * wasteBytes(bin, map)) / map.binBytes));
  if (wasted > 0) {
    pen.strokeStyle = colour(tint);
    pen.stroke(new Path2D(`M${x} ${y + height - level}l${width} ${-wasted}m${-width} 0l${width} ${wasted}`));
  }
  // On a square that is a whole region, the letter would hide the cross.
  if (bin.offset % regions.sizeBytes === 0 && (wasted === 0 || map.binBytes < regions.sizeBytes)) {
    pen.fillStyle = colour(level > height / 2 ? 'on-region' : 'text');
    Object.assign(pen, {font: `700 ${0.85 * height}px system-ui, sans-serif`, textAlign: 'center', textBaseline: 'middle'});
    pen.fillText(letter, x + width / 2, y + 0.56 * height);
  }
}

/** Fills a square from the bottom, in proportion to its bytes, and marks it with its main state. */
function paintStates(pen, {x, y, width, height}, bin, binBytes) {
  pen.fillStyle = colour('free');
  pen.fillRect(x, y, width, height);
  const present = LAYERS.filter((name) => bin.bytes[name] > 0);
  let filledBytes = 0;
  let filled = 0;
  for (const name of present) {
    filledBytes += bin.bytes[name];
    const level = Math.min(height, Math.max(filled + 1, Math.round((height * filledBytes) / binBytes)));
    pen.fillStyle = colour(name);
    pen.fillRect(x, y + height - level, width, level - filled);
    filled = level;
  }
  if (present.length > 0) {
    const main = present.reduce((a, b) => (bin.bytes[b] > bin.bytes[a] ? b : a));
    paintMark(pen, main, x, y, Math.min(width, height));
  }
}

/** A flag in the corner, which grows with the share of the square's cards that are dirty. */
function paintDirty(pen, {x, y, width, height}, share) {
  const side = height * (0.35 + 0.35 * Math.min(1, share));
  pen.fillStyle = colour('dirty');
  pen.beginPath();
  pen.moveTo(x + width - side, y);
  pen.lineTo(x + width, y);
  pen.lineTo(x + width, y + side);
  pen.fill();
}
