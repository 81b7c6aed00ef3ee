// The part of a heap that the map shows. Squares are a power of two in size, so they line up with
// cards, and there are never more than MAX_BINS of them, however large the heap.

export const MAX_BINS = 2048;
export const WORD_BYTES = 8;

/** A view starts at the start of one of its rows. */
const ROW_BINS = 64;

const clamp = (value, least, most) => Math.max(least, Math.min(most, value));
const powerOfTwoFrom = (value) => 2 ** Math.ceil(Math.log2(value));

export class Viewport {
  /** Takes the nearest view that there is, so the arguments may come from a URL. */
  constructor(heapBytes, from = 0, binBytes = Infinity) {
    this.heapBytes = heapBytes;
    const coarsest = Math.max(WORD_BYTES, powerOfTwoFrom(heapBytes / MAX_BINS));
    this.binBytes = powerOfTwoFrom(clamp(binBytes, WORD_BYTES, coarsest));
    const rowBytes = ROW_BINS * this.binBytes;
    const lastRow = Math.max(0, Math.ceil((heapBytes - MAX_BINS * this.binBytes) / rowBytes));
    this.from = clamp(Math.floor(from / rowBytes), 0, lastRow) * rowBytes;
    this.to = Math.min(heapBytes, this.from + MAX_BINS * this.binBytes);
    this.bins = Math.ceil((this.to - this.from) / this.binBytes);
    this.isWhole = this.binBytes === coarsest;
  }

  contains(offset) {
    return offset >= this.from && offset < this.to;
  }

  get middle() {
    return Math.floor((this.from + this.to) / 2);
  }

  /** The view with squares of `binBytes` that has `offset` in its middle. */
  around(offset, binBytes = this.binBytes) {
    const size = new Viewport(this.heapBytes, 0, binBytes).binBytes;
    return new Viewport(this.heapBytes, offset - (MAX_BINS / 2) * size, size);
  }
}
