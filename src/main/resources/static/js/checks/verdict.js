// The result of a check.

import {h} from '../shell/dom.js';
import {plural, words} from '../shell/format.js';
import {badge, button, panel, sign, toneOf} from '../widgets/basics.js';
import {numberColumn, plainTable, Table, textColumn} from '../widgets/table.js';
import {lanes} from './lanes.js';

/** `recheck` starts the same check with other orderings. */
export function verdict(signal, check, scenarios, recheck) {
  const {result} = check;
  const {violation} = result;
  return [
    headline(check),
    violation && panel('How it goes wrong', `${words(violation.kind)} in ${violation.scenario}`, lanes(signal, violation)),
    result.outcomes?.length > 0 && outcomes(result.outcomes),
    result.weakest && weakest(signal, check, recheck),
    result.scenarios && scenarioTable(result.scenarios, scenarios),
    panel('Limits', 'what was not explored', h('ul.prose', result.limits.map((limit) => h('li', limit)))),
  ];
}

function headline({result}) {
  const executions = plural(result.executions, 'execution');
  const explanation = {
    safe: result.outcomes ? `${plural(result.outcomes.length, 'final state')} in ${executions}.` : `None of ${executions} goes wrong.`,
    unsafe: result.violation?.message,
    inconclusive: `A bound cut the search after ${executions}, before any went wrong.`,
  }[result.verdict];
  const tone = toneOf(result.verdict);
  return h(`div.verdict.${tone}`, sign(tone), h('div', h('h2', `${result.verdict} under ${result.model}`), h('p', explanation)));
}

function outcomes(states) {
  const columns = Object.keys(states[0]).map((name) => numberColumn(name, (state) => state[name], String));
  const table = new Table({label: 'Final states', columns});
  table.update(states);
  return panel('Final states', null, table.element);
}

function weakest(signal, {orderings, result}, recheck) {
  const table = plainTable('Weakest safe orderings', [
    textColumn('Site', ([site]) => site),
    textColumn('As checked', ([site]) => orderings[site]),
    textColumn('Weakest', ([site, ordering]) => (ordering === orderings[site] ? ordering : h('strong', `→ ${ordering}`))),
  ], Object.entries(result.weakest));
  return panel('Weakest safe orderings', button('Check these', () => recheck(result.weakest), {class: 'small'}),
    table,
    h('h3', 'What one step weaker would cause'),
    result.weakenings.map(({site, ordering, violation}) => h('details.weakening',
      h('summary', h('span.mono', `${site}: ${ordering}`), h('span.muted', ` ${words(violation.kind)} in ${violation.scenario}`)),
      h('p', violation.message),
      lanes(signal, violation))));
}

function scenarioTable(verdicts, scenarios) {
  const description = ({name}) => h('span.user-text.muted', scenarios.find((scenario) => scenario.name === name)?.description);
  return panel('Scenarios', null, plainTable('Scenarios', [
    textColumn('Scenario', (row) => row.name),
    textColumn('Verdict', (row) => badge(row.verdict)),
    numberColumn('Executions', (row) => row.executions),
    textColumn('The race', description),
  ], verdicts));
}
