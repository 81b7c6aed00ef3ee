// Checks. The form stays beside the verdict, so that the next question is one change away.

import {path} from '../shell/api.js';
import {allSites, loadCatalog} from '../shell/catalog.js';
import {fill, h} from '../shell/dom.js';
import {words} from '../shell/format.js';
import {go} from '../shell/router.js';
import {badge, chips, pageHead, panel} from '../widgets/basics.js';
import {field} from '../widgets/field.js';
import {requestForm} from '../widgets/form.js';
import {jobFrame, jobList, shortId} from '../widgets/job.js';
import {numberColumn, plainTable, textColumn} from '../widgets/table.js';
import {changedOrderings, orderingField} from './ordering-fields.js';
import {verdict} from './verdict.js';

const MODEL = field('model', 'Memory model', 'select', 'rc11', {options: ['tso', 'sc']});

const STORE_BUFFERING = {
  threads: [['x', 'y', 'r0'], ['y', 'x', 'r1']].map(([stored, loaded, register]) => [
    {op: 'store', location: stored, value: 1, ordering: 'release'},
    {op: 'load', location: loaded, register, ordering: 'acquire'},
  ]),
  forbidden: {r0: 0, r1: 0},
};

const subjectOf = (check) => (check.litmus ? 'litmus program' : `${words(check.barrier)} barrier`);
const changesOf = (sites, check) => (check.orderings ? changedOrderings(sites, check.orderings).map((pair) => pair.join(': ')) : []);
const open = (check) => go(path`/checks/${check.id}`);
const litmusLink = () => h('a.button', {href: '#/new-litmus'}, 'Litmus program');

const loadSites = async (api) => allSites(await loadCatalog(api));

export async function checkList(context) {
  const sites = await loadSites(context.api);
  return jobList(context, 'checks', {
    title: 'Checks',
    summary: 'A check tries every execution that a memory model allows.',
    actions: [litmusLink(), h('a.button.primary', {href: '#/new-check'}, 'New check')],
    columns: [
      textColumn('Subject', subjectOf),
      textColumn('Model', (check) => check.model),
      {title: 'Changed orderings', cell: (check) => h('span.user-text', changesOf(sites, check).join(', ') || '–')},
      textColumn('Verdict', (check) => check.result?.verdict, (check) => check.result && badge(check.result.verdict)),
      numberColumn('Executions', (check) => check.result?.executions),
    ],
  });
}

function checkForm(api, sites, scenarios, initial) {
  const barrierGroups = [
    {
      title: 'Question',
      fields: [
        field('barrier', 'Barrier', 'select', undefined, {options: [...new Set(scenarios.flatMap(({barriers}) => barriers))]}),
        MODEL,
        field('scenario', 'Scenario', 'select', 'all', {options: scenarios.map(({name}) => name)}),
        field('minimize', 'Find the weakest', 'checkbox'),
      ],
    },
    {title: 'Orderings', fields: sites.map((site) => orderingField(site, sites))},
  ];
  const litmusGroups = [{title: 'Question', fields: [MODEL, field('litmus', 'Program', 'json')]}];
  return requestForm(api, {
    groups: initial.litmus ? litmusGroups : barrierGroups,
    initial,
    action: 'Check',
    request: (body) => ({url: '/checks', body}),
    done: open,
  });
}

export async function newCheckView({api, show}) {
  const [sites, scenarios] = await Promise.all([loadSites(api), api.all('/checks/scenarios')]);
  show('New check',
    pageHead('New check', 'Choose an ordering for each site, and see whether the barrier can lose an object.', litmusLink()),
    h('div.with-form', checkForm(api, sites, scenarios, {}), panel('Scenarios', 'the races that a check stages', plainTable('Scenarios', [
      textColumn('Scenario', (row) => row.name),
      textColumn('The race', (row) => h('span.user-text', row.description)),
      textColumn('Barriers', (row) => h('span.user-text.muted', row.barriers.join(', '))),
    ], scenarios))));
}

export function newLitmusView({api, show}) {
  show('New litmus program',
    pageHead('New litmus program', 'Lists every final state of a few threads of loads, stores, compare-and-swaps and fences.'),
    checkForm(api, [], [], {litmus: STORE_BUFFERING}));
}

export async function checkView(context) {
  const {api, signal, id} = context;
  // Most checks take a moment, and it is calmer to arrive with the verdict.
  const [first, scenarios, sites] = await Promise.all([api.get(path`/checks/${id}?wait=0.5`), api.all('/checks/scenarios'), loadSites(api)]);
  const frame = jobFrame(context, 'checks', first, {
    title: [`Check of ${first.litmus ? 'a' : 'the'} ${subjectOf(first)}`, h('span.id', shortId(first))],
    summary: chips([first.model, ...changesOf(sites, first)]),
    hasVerdict: true,
  });
  const outcome = h('div.stack');
  const recheck = (orderings) => api.post('/checks', {barrier: first.barrier, model: first.model, orderings}).then(open);
  context.show(`Check ${shortId(first)}`, frame.elements, h('div.with-form', checkForm(api, sites, scenarios, first), outcome));
  await frame.follow((check) => check.result && fill(outcome, verdict(signal, check, scenarios, recheck)));
}
