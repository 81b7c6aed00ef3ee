// The list of heaps, and the form for a new one.

import {path} from '../shell/api.js';
import {loadCatalog} from '../shell/catalog.js';
import {h} from '../shell/dom.js';
import {bytes, moment, seconds} from '../shell/format.js';
import {keepCurrent} from '../shell/polling.js';
import {go} from '../shell/router.js';
import {pageHead} from '../widgets/basics.js';
import {field} from '../widgets/field.js';
import {requestForm} from '../widgets/form.js';
import {numberColumn, Table, textColumn} from '../widgets/table.js';
import {heapGroups} from './heap-fields.js';
import {deleteHeapButton} from './heap-watch.js';

export const heapLink = (name) => h('a', {href: path`#/heaps/${name}`}, name);

export async function heapList({api, signal, show}) {
  const load = async () => table.update(await api.all('/heaps'));
  const table = new Table({
    label: 'Heaps',
    whenEmpty: ['None yet. Create one, or try an ', h('a', {href: '#/'}, 'example'), '.'],
    columns: [
      {...textColumn('Name', (heap) => heap.name, (heap) => heapLink(heap.name)), isLead: true},
      textColumn('Collector', (heap) => heap.collector),
      textColumn('Barrier', (heap) => heap.barrier),
      numberColumn('Size', (heap) => heap.size, bytes),
      numberColumn('Card', (heap) => heap.cardSize, bytes),
      numberColumn('Idle limit', (heap) => heap.idleTtlSeconds, seconds),
      textColumn('Created', (heap) => heap.createdAt, (heap) => moment(heap.createdAt)),
      {title: 'Actions', isLead: true, numeric: true, cell: ({name}) => h('div.actions.compact', deleteHeapButton(api, name, load))},
    ],
  });
  await keepCurrent(signal, load, () => show('Heaps',
    pageHead('Heaps', 'A heap keeps its objects from one run to the next.',
      h('a.button.primary', {href: '#/new-heap'}, 'New heap')),
    h('div.panel', table.element)));
}

export async function newHeapView({api, show}) {
  const catalog = await loadCatalog(api);
  const identity = {
    title: 'Name and lifetime',
    fields: [
      field('name', 'Name', 'text', 'generated', {hint: 'Lower-case letters, digits and -'}),
      field('idleTtlSeconds', 'Delete when idle for', 'number', 'never', {hint: 'In seconds'}),
    ],
  };
  show('New heap',
    pageHead('New heap', 'An empty field takes the default that it shows.'),
    requestForm(api, {
      groups: [identity, ...heapGroups(catalog)],
      action: 'Create heap',
      isJob: false,
      request: (body) => ({url: '/heaps', body}),
      blame: (problem, {size, jvmFlags}) => problem.field ?? {409: 'name', 507: jvmFlags && !size ? 'jvmFlags' : 'size'}[problem.status],
      done: (heap) => go(path`/heaps/${heap.name}`),
    }));
}
