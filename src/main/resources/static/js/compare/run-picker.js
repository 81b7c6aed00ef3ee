// The ticks in the list of runs, and the button that compares those runs.

import {path} from '../shell/api.js';
import {fill, h} from '../shell/dom.js';
import {go} from '../shell/router.js';
import {button, toast} from '../widgets/basics.js';
import {MAX_LINES} from '../widgets/chart.js';
import {shortId} from '../widgets/job.js';

/** They stay while the user pages through the list, until they are compared. */
let ticked = new Set();

export const compareRoute = (ids) => `/compare?${new URLSearchParams(ids.map((id) => ['run', id]))}`;

export class RunPicker {
  element = h('div.actions');

  column = {
    title: 'Compare',
    isLead: true,
    cell: (run) => h('input', {
      type: 'checkbox',
      checked: ticked.has(run.id),
      'aria-label': `Compare ${run.label ?? shortId(run)}`,
      onchange: ({target}) => {
        ticked[target.checked ? 'add' : 'delete'](run.id);
        target.defaultChecked = target.checked;
        this.#draw();
      },
    }),
  };

  /** `first`, unless it is null, is a run to begin with. */
  constructor(first) {
    ticked = first === null ? ticked : new Set([first]);
    this.#draw();
  }

  /** Unticks the runs that have been deleted. `listed` are known to be there. */
  prune(api, listed) {
    for (const id of [...ticked].filter((other) => !listed.some((run) => run.id === other))) {
      api.find(path`/runs/${id}`).then((run) => run === undefined && ticked.delete(id) && this.#draw(), toast);
    }
  }

  #draw() {
    const {size} = ticked;
    const compare = () => {
      // Ids sort by age, and a change is from the older run.
      go(compareRoute([...ticked].toSorted()));
      ticked = new Set();
    };
    fill(this.element,
      size > 0 && h('span.muted', size > MAX_LINES ? `${size} ticked, but at most ${MAX_LINES} can be compared` : `${size} ticked`),
      button('Compare', compare, {'aria-disabled': String(size < 2 || size > MAX_LINES)}));
  }
}
