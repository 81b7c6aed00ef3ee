// The list of runs, and the forms that start one.

import {heapGroups} from '../heaps/heap-fields.js';
import {heapLink} from '../heaps/views.js';
import {path} from '../shell/api.js';
import {loadCatalog} from '../shell/catalog.js';
import {h} from '../shell/dom.js';
import {bytes, millis} from '../shell/format.js';
import {go} from '../shell/router.js';
import {button, pageHead} from '../widgets/basics.js';
import {field} from '../widgets/field.js';
import {requestForm, under} from '../widgets/form.js';
import {jobList} from '../widgets/job.js';
import {numberColumn, textColumn} from '../widgets/table.js';
import {runGroups} from './run-fields.js';

export const runTitle = (run) => run.workload?.type ?? `${run.kind} collection`;

/** A one-off run has its heap's settings in place of a name. */
export const heapNameOf = (run) => (typeof run.heap === 'string' ? run.heap : null);

export const RUN_COLUMNS = [
  textColumn('Workload', runTitle),
  numberColumn('Allocated', (run) => run.result?.allocatedBytes, bytes),
  numberColumn('Young', (run) => run.result?.youngCollections),
  numberColumn('Full', (run) => run.result?.fullCollections),
  numberColumn('Paused', (run) => run.timing?.pauseMillis, millis),
];

export function runList(context) {
  const heap = (run) => (heapNameOf(run) ? heapLink(run.heap) : h('span.muted', 'one-off'));
  return jobList(context, 'runs', {
    title: 'Runs',
    summary: 'A run is one workload on one heap.',
    actions: h('a.button.primary', {href: '#/new-run'}, 'New run'),
    columns: [textColumn('Heap', heapNameOf, heap), ...RUN_COLUMNS],
  });
}

/** Begins as the run `?like=ID`, or with the workload for `?input=NAME`. */
export async function newRunView({api, show, query}) {
  const [catalog, heaps, inputs, like] = await Promise.all([
    loadCatalog(api),
    api.all('/heaps'),
    api.all('/inputs'),
    query.has('like') && api.get(path`/runs/${query.get('like')}`),
  ]);
  const input = inputs.find(({name}) => name === query.get('input'));
  const options = heaps.map(({name}) => name);
  const initial = like
    ? {...like, on: options.includes(like.heap) ? like.heap : null}
    : {workload: input && {type: input.kind, input: input.name}};
  const isNamed = (values) => values.on !== undefined;
  show('New run',
    pageHead('New run', 'An empty field takes the default that it shows.'),
    requestForm(api, {
      groups: [
        {title: 'Where', fields: [field('on', 'Run on', 'select', 'a one-off heap', {options})]},
        ...runGroups(catalog, inputs, isNamed),
        ...under('heap', heapGroups(catalog)).map((group) => ({...group, when: (values) => !isNamed(values)})),
      ],
      initial,
      action: 'Start run',
      request: ({on, ...body}) => ({url: on === undefined ? '/runs' : path`/heaps/${on}/runs`, body}),
      done: (run) => go(path`/runs/${run.id}`),
    }));
}

/** Starts a run without leaving the heap's map. */
export async function runDialog({api, signal}, heapName, onStarted) {
  const form = requestForm(api, {
    groups: runGroups(await loadCatalog(api), await api.all('/inputs'), () => true),
    action: 'Start run',
    request: (body) => ({url: path`/heaps/${heapName}/runs`, body}),
    done: () => {
      dialog.close();
      return onStarted();
    },
  });
  const dialog = h('dialog.roomy', {'aria-labelledby': 'run-title', onclose: () => dialog.remove()},
    h('header', h('h2', {id: 'run-title'}, `Run a workload on ${heapName}`), button('Close', () => dialog.close(), {class: 'small'})),
    form);
  signal.addEventListener('abort', () => dialog.close());
  document.body.appendChild(dialog).showModal();
  form.querySelector('select').focus();
}
