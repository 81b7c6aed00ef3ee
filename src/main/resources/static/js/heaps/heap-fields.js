// The settings of a heap, as form fields.

import {orderingField} from '../checks/ordering-fields.js';
import {allSites} from '../shell/catalog.js';
import {defaultOf, describedField} from '../widgets/described-field.js';
import {field} from '../widgets/field.js';

/** These are shown at once, and a collector's other settings are folded away. */
const FIRST = ['barrier', 'size', 'youngSize', 'cardSize', 'compactHeaders'];

export const FLAGS_FIELD = field('jvmFlags', 'JVM flags', 'lines', undefined, {
  hint: 'Paste a command line, such as -Xmx64m -Xmn8m. Any field that you set wins over it.',
});

/** The collector whose fields to offer for a request. The service's own choice is in its answer. */
function likelyCollector({collectors}, {collector, jvmFlags = ''}) {
  return collectors.find(({name}) => name === collector)
    ?? collectors.find(({jvmFlag}) => jvmFlag !== null && jvmFlags.includes(`-XX:+${jvmFlag}`))
    ?? collectors.find(({isDefault}) => isDefault);
}

export function heapGroups(catalog) {
  const {collectors} = catalog;
  const usual = likelyCollector(catalog, {}).name;
  // Beside pasted flags, a default would be a claim that may be false.
  const underFlags = (heap, fallback) => heap.jvmFlags !== undefined && {fallback: `flags, or ${fallback}`};
  // Collectors share the field of a setting, which then keeps what was typed.
  const settings = [...Map.groupBy(collectors.flatMap((collector) => collector.settings), ({name}) => name)].map(([name, [first]]) => {
    const own = (heap) => likelyCollector(catalog, heap).settings.find((setting) => setting.name === name);
    const adapt = (heap) => {
      const setting = own(heap) ?? first;
      return {...describedField(setting), ...underFlags(heap, defaultOf(setting))};
    };
    return {...describedField(first), when: (heap) => own(heap) !== undefined, adapt};
  });
  return [
    {
      title: 'Heap',
      fields: [
        FLAGS_FIELD,
        field('collector', 'Collector', 'select', `${usual} (default)`, {
          options: collectors.map(({name}) => name),
          adapt: (heap) => underFlags(heap, usual),
        }),
        ...FIRST.flatMap((name) => settings.filter(({path}) => path === name)),
      ],
    },
    {title: 'Tuning', folded: true, fields: settings.filter(({path}) => !FIRST.includes(path))},
    {
      title: 'Orderings',
      folded: true,
      fields: allSites(catalog).map((site) => ({
        ...orderingField(site),
        when: (heap) => likelyCollector(catalog, heap).sites.some(({name}) => name === site.name),
      })),
    },
  ];
}
