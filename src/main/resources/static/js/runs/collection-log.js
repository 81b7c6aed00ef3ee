// A run's collection records, which grow while it runs.

import {path} from '../shell/api.js';
import {sum} from '../shell/format.js';
import {jobPath} from '../widgets/job.js';

const PAGE_RECORDS = 1000;

export function endOf({timing}) {
  const last = timing.pauses.at(-1);
  return last ? last.startMillis + last.millis : timing.startMillis;
}

export class CollectionLog {
  #api;
  #settled = [];
  #after = '';

  /** Those that the run's figures count, on a clock that starts where the figures do. */
  records = [];

  /** How many came before them, while a workload was loading what it then measures. */
  skipped = 0;

  constructor(api) {
    this.#api = api;
  }

  /** Gives whether `records` has changed. It fetches only the last page again, since a record never does. */
  async catchUp(run) {
    const read = () => this.#api.get(`${jobPath('runs', run)}/collections?limit=${PAGE_RECORDS}${this.#after}`);
    let page = await read();
    while (page.next !== null) {
      this.#settled.push(...page.items);
      this.#after = path`&after=${page.next}`;
      page = await read();
    }
    const all = this.#settled.concat(page.items);
    const skipped = run.timing ? unmeasured(all, run.timing.pauses.count) : 0;
    const hasChanged = skipped !== this.skipped || all.length !== skipped + this.records.length;
    this.skipped = skipped;
    this.records = skipped === 0 ? all : all.slice(skipped).map((record) => earlier(record, endOf(all[skipped - 1])));
    return hasChanged;
  }
}

/** The pauses that a run's timing counts are the last ones. */
function unmeasured(records, measuredPauses) {
  let surplus = sum(records.map(({timing}) => timing.pauses.length)) - measuredPauses;
  let skipped = 0;
  while (surplus > 0) {
    surplus -= records[skipped++].timing.pauses.length;
  }
  return skipped;
}

function earlier(record, millis) {
  const shift = (timed) => ({...timed, startMillis: timed.startMillis - millis});
  return {...record, timing: {...shift(record.timing), pauses: record.timing.pauses.map(shift)}};
}
