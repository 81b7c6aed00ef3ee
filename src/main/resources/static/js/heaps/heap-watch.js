// Keeps a view of a heap true. The heap may be worked on, emptied by a restart, deleted, or made
// again under the same name, and none of these need be this page's doing.

import {path} from '../shell/api.js';
import {h} from '../shell/dom.js';
import {poll} from '../shell/polling.js';
import {go} from '../shell/router.js';
import {deleteButton, notice} from '../widgets/basics.js';
import {isActive} from '../widgets/job.js';

export const IDLE_MILLIS = 1500;

const RECENT_RUNS = 8;
const GONE = 404;
const NO_MEMORY = 507;

export const heapPath = (name) => path`/heaps/${name}`;

/** The cheapest picture there is. */
export const readOutline = (api, name) => api.get(`${heapPath(name)}/map?to=8&bins=1`);

export const readSpaces = async (api, name) => (await readOutline(api, name)).spaces;

export const isSince = (job, instant) => new Date(job.createdAt) >= new Date(instant);

export const deleteHeapButton = (api, name, done = () => go('/heaps')) =>
  deleteButton(`the heap ${name}`, () => api.delete(heapPath(name)).then(done));

/**
 * Runs a view of the heap that the URL names. While that is gone or has no memory, it says so, and
 * begins again once this changes. `whenGone` is what to offer then.
 */
export async function onHeap(context, view, whenGone) {
  const {api, signal, id: name, show, reload} = context;
  try {
    await view(context, await api.get(heapPath(name)));
  } catch (problem) {
    if (problem.status === GONE) {
      show('Not found', h('div.dead-end.stack', h('h1', 'Not found'), notice('bad', problem.message), whenGone));
    } else if (problem.status === NO_MEMORY) {
      show(name, h('div.dead-end.stack',
        h('h1', `${name} has no memory`),
        notice('bad', problem.message),
        h('p.muted', 'It is empty, and gets its memory as soon as there is room. Delete it or another heap, or raise heaplab.memory-budget.'),
        h('div.actions', deleteHeapButton(api, name), h('a.button', {href: '#/heaps'}, 'All heaps'))));
    } else {
      throw problem;
    }
    await poll(signal, () => readSpaces(api, name).then(() => null, ({status}) => (status === problem.status ? IDLE_MILLIS : null)));
    signal.throwIfAborted();
    reload();
  }
}

export class HeapWatch {
  #context;
  #heap;
  #revision = null;

  /** As of the last look: the newest jobs, and the one that has the heap or will have it next. */
  jobs = [];
  active;

  constructor(context, heap) {
    this.#context = context;
    this.#heap = heap;
  }

  /** Whether the contents may have changed since the last look. If it is another heap now, the view begins again. */
  async look() {
    const {api, signal, reload} = this.#context;
    const {name, createdAt, resetAt} = this.#heap;
    const list = async (query) => (await api.get(path`/runs?heap=${name}` + query)).items.filter((job) => isSince(job, createdAt));
    const [heap, jobs, [running], [queued]] = await Promise.all([
      api.get(heapPath(name)),
      list(`&limit=${RECENT_RUNS}`),
      list('&status=running&limit=1'),
      list('&status=queued&limit=1'),
    ]);
    if (heap.createdAt !== createdAt || heap.resetAt !== resetAt) {
      reload();
      signal.throwIfAborted();
    }
    this.jobs = jobs;
    this.active = running ?? jobs.findLast(isActive) ?? queued;
    // The spaces tell of a job that has already been deleted.
    const revision = this.active ? null : JSON.stringify([jobs.map((job) => [job.id, job.status]), await readSpaces(api, name)]);
    const hasChanged = revision === null || revision !== this.#revision;
    this.#revision = revision;
    return hasChanged;
  }
}
