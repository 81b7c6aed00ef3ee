// What the service says of its collectors and workloads. Forms are built from it.

let known = null;

/** It cannot change while the service runs, so it is fetched once. */
export async function loadCatalog(api) {
  if (known === null) {
    const [collectors, workloads] = await Promise.all([api.all('/collectors'), api.all('/workloads')]);
    known = {collectors, workloads};
  }
  return known;
}

/** Every site that some collector has, once. */
export function allSites({collectors}) {
  return [...new Map(collectors.flatMap(({sites}) => sites).map((site) => [site.name, site])).values()];
}
