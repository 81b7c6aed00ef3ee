// The form that asks about a barrier or a litmus test.

import {path, Problem} from '../shell/api.js';
import {go} from '../shell/router.js';
import {field} from '../widgets/field.js';
import {requestForm} from '../widgets/form.js';
import {orderingField} from './ordering-fields.js';

const MODELS = {sc: 'sequential consistency', tso: 'x86', aarch64: 'Arm', rc11: 'C++, on any processor'};

const MODEL = field('model', 'Memory model', 'select', 'rc11 (default)', {
  options: Object.keys(MODELS),
  adapt: ({model = 'rc11'}) => ({hint: MODELS[model]}),
});
const MINIMIZE = field('minimize', 'Find the weakest', 'checkbox');

export const openCheck = (check) => go(path`/checks/${check.id}`);

function barrierGroups(sites, scenarios) {
  const staged = (barrier) => scenarios.filter(({barriers}) => barriers.includes(barrier)).map(({name}) => name);
  return [
    {
      title: 'Question',
      fields: [
        field('barrier', 'Barrier', 'select', undefined, {options: [...new Set(scenarios.flatMap(({barriers}) => barriers))]}),
        MODEL,
        field('scenario', 'Scenario', 'select', 'all', {options: scenarios.map(({name}) => name), adapt: ({barrier}) => ({options: staged(barrier)})}),
        MINIMIZE,
      ],
    },
    {title: 'Orderings', fields: sites.map(orderingField)},
  ];
}

function litmusGroups({source}) {
  const program = source ? field('litmus.source', 'Litmus test, in herd’s C syntax', 'code') : field('litmus', 'Lists of operations', 'json');
  return [{title: 'Question', fields: [MODEL, MINIMIZE, program]}];
}

/** `initial` is a request. `onEdit` is as for any form. */
export function checkForm(api, {sites, scenarios}, initial, onEdit) {
  return requestForm(api, {
    groups: initial.litmus ? litmusGroups(initial.litmus) : barrierGroups(sites, scenarios),
    initial,
    action: 'Check',
    request: (body) => {
      // The service would take a check without `litmus` for one of a barrier.
      if (initial.litmus && !body.litmus) {
        throw new Problem('The editor is empty. Write a litmus test, or take one from the library.', {field: initial.litmus.source ? 'litmus.source' : 'litmus'});
      }
      return {url: '/checks', body};
    },
    onEdit,
    done: openCheck,
  });
}
