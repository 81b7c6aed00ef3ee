// What the user has typed or ticked, kept for each step in the tab's history. Back, Forward and a
// reload bring it back, while a link to the same view begins afresh.

import {randomWord} from './format.js';

/** `name` tells apart the drafts of one view. */
export function draft(name) {
  if (history.state === null) {
    history.replaceState({step: randomWord()}, '');
  }
  const key = `heaplab.draft.${history.state.step}.${name}`;
  return {
    read: () => JSON.parse(sessionStorage.getItem(key)),
    write(value) {
      try {
        sessionStorage.setItem(key, JSON.stringify(value));
      } catch {
        // It is over the browser's quota. An older draft must not come back in its place.
        sessionStorage.removeItem(key);
      }
    },
  };
}
