// The result of a check.

import {h} from '../shell/dom.js';
import {plural, words} from '../shell/format.js';
import {badge, button, facts, notice, panel, toneOf, verdictBox} from '../widgets/basics.js';
import {numberColumn, plainTable, Table, textColumn} from '../widgets/table.js';
import {lanes} from './lanes.js';

/** The one scenario that a check of a barrier was held to, if any. */
export const onlyScenario = ({scenario}) => (scenario === 'all' ? null : scenario);

/** One violation makes a barrier unsafe, but one scenario does not make it safe. */
const isPartial = (check) => check.result.verdict === 'safe' && onlyScenario(check) !== null;

/** "succeeded" beside "unsafe" would read as a contradiction, so a check that ran shows its verdict. */
export function checkBadge(check) {
  if (check.status !== 'succeeded') {
    return badge(check.status);
  }
  return isPartial(check) ? badge(`safe in ${check.scenario} only`, 'warn') : badge(check.result.verdict);
}

export function headline(check, scenarios) {
  const {result, barrier, scenario} = check;
  const executions = plural(result.executions, 'execution');
  if (isPartial(check)) {
    const others = scenarios.filter(({barriers}) => barriers.includes(barrier)).length - 1;
    return verdictBox('warn', `safe in ${scenario} only, under ${result.model}`,
      `None of its ${executions} goes wrong. The barrier has ${plural(others, 'other scenario')}, which this check did not try.`);
  }
  const explanation = {
    safe: result.outcomes ? `${plural(result.outcomes.length, 'final state')} in ${executions}.` : `None of ${executions} goes wrong, in any scenario.`,
    unsafe: result.violation?.message,
    vacuous: [result.limits[0], ' No ordering could fail it, so it shows nothing about safety.'],
    inconclusive: `A bound cut the search after ${executions}, before any went wrong.`,
  }[result.verdict];
  return verdictBox(toneOf(result.verdict), `${result.verdict} under ${result.model}`, explanation);
}

/** `recheck` starts the same check with some fields changed. */
export function evidence(signal, check, scenarios, recheck) {
  const {result} = check;
  const {violation, witness} = result;
  const limits = result.limits.filter((limit) => !notesOf(result).includes(limit));
  const story = (title, found) => panel(title, check.litmus ? words(found.kind) : `${words(found.kind)} in ${found.scenario}`, lanes(signal, found));
  return [
    violation && story('How it goes wrong', violation),
    witness && witness.kind !== violation?.kind && story('How the condition’s state comes about', witness),
    result.outcomes?.length > 0 && outcomes(result),
    result.weakest ? weakest(signal, check, recheck) : check.minimize && noWeakest(result),
    result.scenarios && scenarioTable(result.scenarios, scenarios),
    limits.length > 0 && panel('Limits', 'what was not explored', h('ul.prose', limits.map((limit) => h('li', limit)))),
  ];
}

/** What is said of minimising. A result from before it was told apart has it among the limits alone. */
const notesOf = ({weakestNotes, limits}) => weakestNotes ?? limits.filter((limit) => /weakest|minimised/.test(limit));

function noWeakest(result) {
  return panel('Weakest safe orderings', 'none were found', notesOf(result).map((note) => notice('warn', note)));
}

function outcomes({outcomes: states, observed, race}) {
  const columns = Object.keys(states[0]).map((name) => numberColumn(name, (state) => state[name], String));
  const table = new Table({label: 'Final states', columns});
  table.update(states);
  return panel('Final states', null,
    facts([observed && ['The condition’s state is reached', observed], race !== null && ['A data race, by rc11', race ? 'yes' : 'no']]),
    table.element);
}

function weakest(signal, check, recheck) {
  const {result} = check;
  const scenario = onlyScenario(check);
  const change = (before, after) => (before === after ? after : [h('span.muted', `${before} → `), h('strong', after)]);
  const instruction = (title, key) => ({title, cell: ({[key]: saving}) => (saving ? change(saving.before, saving.after) : '–')});
  const table = plainTable('Weakest safe orderings', [
    {title: 'Site', isLead: true, cell: ({site}) => site},
    {title: `Under ${result.model}`, cell: ({site, ordering}) => change(ordering, result.weakest[site])},
    instruction('On Arm', 'aarch64'),
    instruction('On x86', 'x86'),
  ], result.instructions);
  const isWarning = (note) => /unsafe|bound|No orderings/.test(note);
  const changes = result.weakestLitmus ? {litmus: result.weakestLitmus} : {orderings: result.weakest};
  return panel(scenario ? `Weakest orderings that are safe in ${scenario}` : 'Weakest safe orderings',
    h('div.actions',
      button('Check these', () => recheck(changes), {class: 'small'}),
      scenario && button('Check these in every scenario', () => recheck({...changes, scenario: undefined}), {class: 'small'})),
    notesOf(result).filter(isWarning).map((note) => notice('warn', note)),
    table,
    notesOf(result).filter((note) => !isWarning(note)).map((note) => h('p.note', note)),
    result.weakenings.length > 0 && h('h3', 'What one step weaker would cause'),
    result.weakenings.map(({site, ordering, violation}) => h('details.weakening',
      h('summary', h('span.mono', `${site}: ${ordering}`), h('span.muted', ` ${words(violation.kind)} in ${violation.scenario}`)),
      h('p', violation.message),
      lanes(signal, violation))));
}

function scenarioTable(verdicts, scenarios) {
  const description = ({name}) => h('span.user-text.muted', scenarios.find((scenario) => scenario.name === name)?.description);
  return panel('Scenarios', null, plainTable('Scenarios', [
    {...textColumn('Scenario', (row) => row.name), isLead: true},
    {...textColumn('Verdict', (row) => badge(row.verdict)), isLead: true},
    numberColumn('Executions', (row) => row.executions),
    {...textColumn('The race', description), isLead: true},
  ], verdicts));
}
