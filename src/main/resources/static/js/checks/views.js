// Checks. The form stays beside the verdict, so that the next question is one change away.

import {path} from '../shell/api.js';
import {allSites, loadCatalog} from '../shell/catalog.js';
import {fill, h, refresh} from '../shell/dom.js';
import {words} from '../shell/format.js';
import {withQuery} from '../shell/router.js';
import {chips, notice, pageHead, panel} from '../widgets/basics.js';
import {jobColumns, jobList} from '../widgets/job-list.js';
import {givenRequest, jobFrame, shortId} from '../widgets/job.js';
import {numberColumn, plainTable, textColumn} from '../widgets/table.js';
import {checkForm, openCheck} from './check-form.js';
import {changedOrderings} from './ordering-fields.js';
import {checkBadge, evidence, headline, onlyScenario} from './verdict.js';

const litmusName = ({source}) => /^\s*C\s+(\S+)/m.exec(source ?? '')?.[1];
const subjectOf = ({litmus, barrier}) => (litmus ? `litmus test ${litmusName(litmus) ?? ''}`.trim() : `${words(barrier)} barrier`);
const changesOf = (sites, check) => (check.orderings ? changedOrderings(sites, check.orderings).map((pair) => pair.join(': ')) : []);
const litmusLink = (model) => h('a.button', {href: `#${withQuery('/new-litmus', {model})}`}, 'Litmus tests');

async function loadChoices(api) {
  const [catalog, scenarios] = await Promise.all([loadCatalog(api), api.all('/checks/scenarios')]);
  return {sites: allSites(catalog), scenarios};
}

export async function checkList(context) {
  const {sites} = await loadChoices(context.api);
  return jobList(context, 'checks', {
    title: 'Checks',
    summary: 'A check tries every execution that a memory model allows.',
    actions: [litmusLink(), h('a.button.primary', {href: '#/new-check'}, 'New check')],
    columns: () => jobColumns('checks', [
      textColumn('Subject', subjectOf, (check) => h('span.user-text', subjectOf(check))),
      textColumn('Model', (check) => check.model),
      {title: 'Changed orderings', cell: (check) => h('span.user-text', changesOf(sites, check).join(', ') || '–')},
      numberColumn('Executions', (check) => check.result?.executions),
    ], checkBadge),
  });
}

export async function newCheckView({api, show}) {
  const choices = await loadChoices(api);
  show('New check',
    pageHead('New check', 'Choose an ordering for each site, and see whether the barrier can lose an object.', litmusLink()),
    h('div.with-form', checkForm(api, choices, {}), panel('Scenarios', 'the races that a check stages', plainTable('Scenarios', [
      textColumn('Scenario', (row) => row.name),
      textColumn('The race', (row) => h('span.user-text', row.description)),
      textColumn('Barriers', (row) => h('span.user-text.muted', row.barriers.join(', '))),
    ], choices.scenarios))));
}

export async function checkView(context) {
  const {api, signal, id} = context;
  // Most checks take a moment, and it is calmer to arrive with the verdict.
  const [first, given, choices] = await Promise.all([api.get(path`/checks/${id}?wait=0.5`), givenRequest(api, 'checks', id), loadChoices(api)]);
  // A protocol of the library is edited as its text.
  const request = {...given, protocol: undefined, litmus: first.litmus ?? undefined};
  const frame = jobFrame(context, 'checks', first, {
    title: `Check of the ${subjectOf(first)}`,
    summary: chips([first.model, onlyScenario(first) && `only ${first.scenario}`, ...changesOf(choices.sites, first)]),
    actions: first.litmus && litmusLink(first.model),
    outcome: (check) => check.status !== 'succeeded' && checkBadge(check),
  });
  const [answer, staleness, details] = [h('div'), h('div'), h('div.stack')];
  const recheck = (changes) => api.post('/checks', {...request, minimize: undefined, ...changes}).then(openCheck);
  const form = checkForm(api, choices, request, (isEdited) =>
    refresh(staleness, isEdited && notice('idle', 'You have changed the question. The verdict is still that of the one that was checked.')));
  context.show(first.label ?? `Check ${shortId(first)}`,
    frame.elements,
    answer,
    h('div.with-form.answered', {class: first.litmus && 'halves'}, form, h('div.stack', staleness, details)));
  await frame.follow((check) => {
    if (check.result) {
      fill(answer, headline(check, choices.scenarios));
      fill(details, evidence(signal, check, choices.scenarios, recheck));
    }
  });
}
