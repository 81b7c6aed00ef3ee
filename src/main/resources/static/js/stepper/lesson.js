// The stepper's heap. Every action is a script run on it, so the service holds the whole state and
// the page can be reloaded or shared at any step.

import {isSince} from '../heaps/heap-watch.js';
import {path, Problem} from '../shell/api.js';
import {loadCatalog} from '../shell/catalog.js';
import {randomWord} from '../shell/format.js';

export const NAMES = [...'ABCDEFGHIJKL'];
export const SLOTS = [0, 1];

const IDLE_SECONDS = 900;

const alloc = (id) => ({op: 'alloc', id, refs: SLOTS.length});
const store = (object, slot, value) => ({op: 'store', object, slot, value});
const drop = (id) => ({op: 'drop', id});
const INSPECT = {op: 'inspect'};

/** A is the only root, and F is garbage. The first inspection tells where each name is. */
const FIRST_GRAPH = [
  ...NAMES.slice(0, 6).map(alloc),
  store('A', 0, 'B'), store('B', 0, 'C'), store('B', 1, 'D'), store('C', 0, 'E'), store('F', 0, 'E'),
  INSPECT,
  ...NAMES.slice(1, 6).map(drop),
];

const isOwn = ({workload}) => workload.ops?.at(-1)?.op === INSPECT.op
  && workload.ops.every(({op, id, refs}) => op !== 'alloc' || (NAMES.includes(id) && refs === SLOTS.length));

export class Lesson {
  #api;
  #heap;

  /** The objects, each with its `name`, its `state` and the names that its `slots` refer to. */
  objects = [];
  roots = [];
  isMarking = false;
  runs = [];

  /** Whether the heap holds objects whose names the stepper does not know. */
  isSpoilt = false;

  /** Whether something other than the stepper has allocated on it. */
  hasForeignRuns = false;

  constructor(api, heap) {
    this.#api = api;
    this.#heap = heap;
  }

  /** Gives the name of a new heap that holds the first graph. */
  static async create(api) {
    const name = `stepper-${randomWord()}`;
    // The lesson needs a marker that can be stepped, and objects that keep their addresses.
    const {name: collector} = (await loadCatalog(api)).collectors
      .find(({marksConcurrently, spaces}) => marksConcurrently && spaces.every(({role}) => role === 'sticky'));
    const heap = await api.post('/heaps', {name, collector, barrier: 'cell_state', size: '1m', idleTtlSeconds: IDLE_SECONDS});
    await new Lesson(api, heap).perform(...FIRST_GRAPH);
    return name;
  }

  async load() {
    const {name, createdAt, resetAt} = this.#heap;
    const runs = await this.#api.all(path`/runs?heap=${name}`);
    // Runs from before a restart, or on an earlier heap of this name, say nothing about this one.
    // A step that was refused did not happen.
    this.runs = runs.filter((run) => run.status === 'succeeded' && isSince(run, resetAt ?? createdAt)).reverse();
    const url = path`/heaps/${name}`;
    const [cells, stats] = await Promise.all([this.#api.get(`${url}/objects`), this.#api.get(`${url}/stats`)]);
    this.hasForeignRuns = runs.some((run) => isSince(run, resetAt ?? createdAt) && run.result?.allocatedObjects > 0 && !isOwn(run));
    const inspections = this.runs.flatMap((run) => run.result.inspections);
    const names = new Map(inspections.flatMap(Object.entries).map(([name, cell]) => [cell.offset, name]));
    this.isSpoilt = !cells.items.every((cell) => NAMES.includes(names.get(cell.offset)) && cell.slots === SLOTS.length);
    this.objects = (this.isSpoilt ? [] : cells.items)
      .map(({offset, state, references}) => ({name: names.get(offset), state, slots: references.map((to) => names.get(to) ?? null)}))
      .toSorted((a, b) => a.name.localeCompare(b.name));
    this.roots = Object.keys(inspections.at(-1) ?? {}).filter((name) => this.objects.some((object) => object.name === name));
    this.isMarking = stats.marking;
  }

  /** Whatever comes of it, `load` then tells the state that it left. */
  async perform(...ops) {
    const request = {workload: {type: 'script', ops: [...ops, INSPECT]}, keepRoots: true, verify: true};
    let run = await this.#api.post(path`/heaps/${this.#heap.name}/runs?wait=60`, request);
    while (run.endedAt === null) {
      run = await this.#api.get(path`/runs/${run.id}?wait=60`);
    }
    if (run.status !== 'succeeded') {
      throw new Problem(run.error?.message ?? 'The step was cancelled.', {status: 409});
    }
  }

  /** For each object that a mutator can reach, the loads that lead to it from a root. */
  routes() {
    const routes = new Map(this.roots.map((name) => [name, []]));
    // A map's iterator also visits what is added meanwhile, which makes this breadth first.
    for (const [name, loads] of routes) {
      this.objects.find((object) => object.name === name)?.slots.forEach((id, slot) => {
        if (id !== null && !routes.has(id)) {
          routes.set(id, [...loads, {op: 'load', object: name, slot, id}]);
        }
      });
    }
    return routes;
  }

  /** As in a real program, an object must be loaded before it can be used, and is let go after. */
  store(object, slot, value) {
    const routes = this.routes();
    const loads = new Map([...routes.get(object), ...(routes.get(value) ?? [])].map((load) => [load.id, load]));
    return this.perform(...loads.values(), store(object, slot, value), ...[...loads.keys()].map(drop));
  }

  toggleRoot(name) {
    if (this.roots.includes(name)) {
      return this.perform(drop(name));
    }
    const loads = this.routes().get(name);
    return this.perform(...loads, ...loads.slice(0, -1).map((load) => drop(load.id)));
  }

  get freeName() {
    return NAMES.find((name) => !this.objects.some((object) => object.name === name));
  }

  allocate() {
    return this.perform(alloc(this.freeName));
  }
}
