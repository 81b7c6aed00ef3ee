// Finds the object that covers an address in a space that has no block offset table.

import {path} from '../shell/api.js';
import {WORD_BYTES} from './viewport.js';

const PAGE_OBJECTS = 512;

/**
 * The service lists objects from an address on, so this looks just before the address, which nearly
 * always does, and then bisects. Null if there is only filler.
 */
export async function coveringObject(api, heapName, space, offset) {
  let [low, high] = [space.offset, offset];
  let from = Math.max(low, offset - (PAGE_OBJECTS - 1) * WORD_BYTES);
  while (low <= high) {
    const {items} = await api.get(path`/heaps/${heapName}/objects?from=${from}&limit=${PAGE_OBJECTS}`);
    const last = items.findLast((object) => object.offset <= offset);
    if (last === undefined) {
      high = from - 1;
    } else if (offset < last.offset + last.bytes) {
      return last;
    } else {
      low = last.offset + last.bytes;
    }
    from = Math.floor((low + high) / 2);
  }
  return null;
}
