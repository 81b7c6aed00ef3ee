// The part of a heap that the map shows. Squares are a power of two in size, so they line up with
// cards, and there are never more than MAX_BINS of them, however large the heap.

export const MAX_BINS = 2048;
export const WORD_BYTES = 8;

/** A view starts at the start of one of its rows. */
const ROW_BINS = 64;

const clamp = (value, least, most) => Math.max(least, Math.min(most, value));
const powerOfTwoFrom = (value) => 2 ** Math.ceil(Math.log2(value));

export class Viewport {
  /**
   * Takes the nearest view that there is, so the arguments may come from a URL. `size` has the heap's
   * `heapBytes` and `committedBytes`, and the whole view shows all that is committed.
   */
  constructor(size, from = 0, binBytes = Infinity) {
    const {heapBytes, committedBytes} = size;
    this.size = size;
    this.heapBytes = heapBytes;
    const coarsest = Math.max(WORD_BYTES, powerOfTwoFrom(committedBytes / MAX_BINS));
    this.binBytes = powerOfTwoFrom(clamp(binBytes, WORD_BYTES, coarsest));
    this.isWhole = this.binBytes === coarsest;
    const rowBytes = ROW_BINS * this.binBytes;
    const lastRow = Math.max(0, Math.ceil((heapBytes - MAX_BINS * this.binBytes) / rowBytes));
    this.from = this.isWhole ? 0 : clamp(Math.floor(from / rowBytes), 0, lastRow) * rowBytes;
    this.to = this.isWhole ? heapBytes : Math.min(heapBytes, this.from + MAX_BINS * this.binBytes);
  }

  /** What to ask the service for. It chooses the squares of a whole heap that is still growing. */
  get query() {
    return this.isWhole && this.size.committedBytes < this.heapBytes
      ? `bins=${MAX_BINS}`
      : `from=${this.from}&to=${this.to}&bins=${Math.min(MAX_BINS, Math.ceil((this.to - this.from) / this.binBytes))}`;
  }

  contains(offset) {
    return offset >= this.from && offset < this.to;
  }

  get middle() {
    return Math.floor((this.from + this.to) / 2);
  }

  /** The view with squares of `binBytes` that has `offset` in its middle. */
  around(offset, binBytes = this.binBytes) {
    const size = new Viewport(this.size, 0, binBytes).binBytes;
    return new Viewport(this.size, offset - (MAX_BINS / 2) * size, size);
  }
}
