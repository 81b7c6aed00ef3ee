// The list of runs, and the forms that start one.

import {RunPicker} from '../compare/run-picker.js';
import {heapGroups} from '../heaps/heap-fields.js';
import {isSince} from '../heaps/heap-watch.js';
import {heapLink} from '../heaps/views.js';
import {path} from '../shell/api.js';
import {loadCatalog, workloadFor} from '../shell/catalog.js';
import {h} from '../shell/dom.js';
import {bytes, millis} from '../shell/format.js';
import {go} from '../shell/router.js';
import {button, pageHead} from '../widgets/basics.js';
import {field} from '../widgets/field.js';
import {requestForm, under} from '../widgets/form.js';
import {differenceColumn, jobColumns, jobList} from '../widgets/job-list.js';
import {givenRequest, LABEL_FIELD} from '../widgets/job.js';
import {numberColumn, textColumn} from '../widgets/table.js';
import {runGroups} from './run-fields.js';
import {heapNameOf, runSettings, runTitle} from './run-summary.js';

const WORKLOAD_COLUMN = textColumn('Workload', runTitle);

const FIGURE_COLUMNS = [
  numberColumn('Allocated', (run) => run.result?.allocatedBytes, bytes),
  numberColumn('Young', (run) => run.result?.youngCollections),
  numberColumn('Full', (run) => run.result?.fullCollections),
  numberColumn('Paused', (run) => run.timing?.pauseMillis, millis),
];

export const RUN_COLUMNS = [WORKLOAD_COLUMN, ...FIGURE_COLUMNS];

/** With `?with=ID`, that run is already ticked for a comparison. */
export function runList(context) {
  const heap = (run) => (heapNameOf(run) ? heapLink(run.heap) : h('span.muted', 'one-off'));
  const picker = new RunPicker(context.query.get('with'));
  return jobList(context, 'runs', {
    title: 'Runs',
    summary: 'A run is one workload on one heap. Tick two or more to compare them.',
    onPage: (runs) => picker.prune(context.api, runs),
    actions: [picker.element, h('a.button.primary', {href: '#/new-run'}, 'New run')],
    columns: (runs) => [picker.column, ...jobColumns('runs', [
      textColumn('Heap', heapNameOf, heap),
      WORKLOAD_COLUMN,
      differenceColumn(runs, runSettings, (run) => `${heapNameOf(run)} ${runTitle(run)}`),
      ...FIGURE_COLUMNS,
    ])],
  });
}

/** Begins as the run `?like=ID`, or with the workload for `?input=NAME`. */
export async function newRunView({api, show, query}) {
  const [catalog, heaps, inputs, like, request] = await Promise.all([
    loadCatalog(api),
    api.all('/heaps'),
    api.all('/inputs'),
    query.has('like') && api.get(path`/runs/${query.get('like')}`),
    query.has('like') && givenRequest(api, 'runs', query.get('like')),
  ]);
  const input = query.has('input') && await api.get(path`/inputs/${query.get('input')}`);
  const isRemade = (name) => like && name === like.heap && heaps.some((heap) => heap.name === name && !isSince(like, heap.createdAt));
  const where = field('on', 'Run on', 'select', 'a one-off heap', {
    options: heaps.map(({name}) => name),
    missing: 'This heap has been deleted. Choose where to run instead.',
    adapt: ({on}) => ({hint: isRemade(on) && 'This heap has been made again since that run, and may have other settings.'}),
  });
  const isNamed = (values) => values.on !== undefined;
  show('New run',
    pageHead('New run', 'An empty field takes the default that it shows.'),
    requestForm(api, {
      groups: [
        {title: 'Run', fields: [where, LABEL_FIELD]},
        ...runGroups(catalog, inputs, isNamed),
        ...under('heap', heapGroups(catalog)).map((group) => ({...group, when: (values) => !isNamed(values)})),
      ],
      initial: like ? {...request, on: heapNameOf(like)} : {workload: input ? workloadFor(catalog, input) : null},
      action: 'Start run',
      request: ({on, ...body}) => ({url: on === undefined ? '/runs' : path`/heaps/${on}/runs`, body}),
      blame: (problem) => problem.field ?? (problem.status === 404 ? 'on' : undefined),
      done: (run) => go(path`/runs/${run.id}`),
    }));
}

/** Starts a run without leaving the heap's map. */
export async function runDialog({api, signal}, heapName, onStarted) {
  const [workload, options] = runGroups(await loadCatalog(api), await api.all('/inputs'), () => true);
  const form = requestForm(api, {
    groups: [workload, {...options, fields: [LABEL_FIELD, ...options.fields]}],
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
