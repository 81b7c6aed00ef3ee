// The access sites whose ordering can be chosen, each with the orderings that LLVM allows there.

import {field} from '../widgets/field.js';

/** What a site has if it is left alone, which may follow from the ordering of another. */
function implied(site, sites, orderings) {
  const source = sites.find(({name}) => name === site.derivedFrom);
  return source ? source.orderings.find(({name}) => name === orderings?.[source.name])?.failure : site.defaultValue;
}

export function orderingField(site) {
  return field(`orderings.${site.name}`, site.name, 'select', site.derivedFrom ? 'derived' : `${site.defaultValue} (default)`, {
    options: site.orderings.map(({name}) => name),
    hint: site.help,
  });
}

/** The `[site, ordering]` pairs of a full set of orderings that are not the defaults. */
export function changedOrderings(sites, orderings) {
  return sites
    .filter((site) => site.name in orderings && orderings[site.name] !== implied(site, sites, orderings))
    .map(({name}) => [name, orderings[name]]);
}
