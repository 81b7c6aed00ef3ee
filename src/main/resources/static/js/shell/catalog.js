// What the service says of its collectors and workloads. Forms and pictures are built from it.

/** Each view asks anew, since the service may have been upgraded under an open page. */
export async function loadCatalog(api) {
  const [collectors, workloads] = await Promise.all([api.all('/collectors'), api.all('/workloads')]);
  return {collectors, workloads};
}

/** The description of the collector that a heap, or a run on a named one, says that it has. */
export const collectorOf = ({collectors}, {collector}) => collectors.find(({name}) => name === collector);

/** Whether its spaces are sets of regions, taken from a pool of free ones. */
export const hasRegions = (collector) => collector.spaces.some(({role}) => role === 'free');

/** The counters that not every collector has. */
export function ownCounters({collectors}, collector) {
  return collector.counters.filter(({path}) => !collectors.every(({counters}) => counters.some((other) => other.path === path)));
}

/** Every site that some collector has, once. */
export function allSites({collectors}) {
  return [...new Map(collectors.flatMap(({sites}) => sites).map((site) => [site.name, site])).values()];
}

/** The workload that replays an input, as a request has it, if there is one. */
export function workloadFor({workloads}, input) {
  const reader = workloads.find(({fields}) => fields.some(({type, choices}) => type === 'input' && choices.includes(input.kind)));
  return reader && {type: reader.name, input: input.name};
}
