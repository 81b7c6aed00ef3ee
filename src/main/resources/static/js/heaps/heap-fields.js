// The settings of a heap, as form fields.

import {orderingField} from '../checks/ordering-fields.js';
import {allSites} from '../shell/catalog.js';
import {describedField} from '../widgets/described-field.js';
import {field} from '../widgets/field.js';

/** No flag sets these: they say where the flags are read. */
const PLATFORM = ['machine.memory', 'machine.processors', 'jdk'];

/** These are shown at once, and a collector's other settings are folded away. */
const FIRST = [...PLATFORM, 'barrier', 'size', 'initialSize', 'youngSize', 'cardSize', 'compactHeaders'];

export const FLAGS_FIELD = field('jvmFlags', 'JVM flags', 'lines', undefined, {
  hint: 'Paste a command line, such as java -Xmx1g, to get the JVM that it starts on the machine below. Any field that you set wins over it.',
});

/** The collectors whose fields to offer for a request. Flags that name none may start any that a JVM has. */
function likelyCollectors({collectors}, {collector, jvmFlags}) {
  const ofJvms = collectors.filter(({jvmFlag}) => jvmFlags !== undefined && jvmFlag !== null);
  return [
    collectors.filter(({name}) => name === collector),
    ofJvms.filter(({jvmFlag}) => jvmFlags.includes(`-XX:+${jvmFlag}`)),
    ofJvms,
    collectors.filter(({isDefault}) => isDefault),
  ].find((some) => some.length > 0);
}

export function heapGroups(catalog) {
  const {collectors} = catalog;
  const [{name: usual}] = likelyCollectors(catalog, {});
  // Beside pasted flags, a default would be a claim that may be false.
  const underFlags = (heap) => (heap.jvmFlags === undefined ? {} : {fallback: 'as the flags give'});
  // Collectors share the field of a setting, which then keeps what was typed.
  const settings = [...Map.groupBy(collectors.flatMap((collector) => collector.settings), ({name}) => name)].map(([name, [first]]) => {
    const own = (heap) => likelyCollectors(catalog, heap).flatMap((collector) => collector.settings).find((setting) => setting.name === name);
    const adapt = (heap) => {
      const setting = own(heap) ?? first;
      return {...describedField(setting), ...(!PLATFORM.includes(name) && underFlags(heap))};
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
          adapt: underFlags,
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
        when: (heap) => likelyCollectors(catalog, heap).flatMap(({sites}) => sites).some(({name}) => name === site.name),
      })),
    },
  ];
}
