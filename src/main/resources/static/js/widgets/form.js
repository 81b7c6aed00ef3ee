// A form that posts one request. The service does the validating; its refusals appear at the field.

import {Problem} from '../shell/api.js';
import {fill, h} from '../shell/dom.js';
import {draft} from '../shell/drafts.js';
import {notice, whileBusy} from './basics.js';
import {curlBox, postCommand} from './curl.js';
import {FormState} from './form-state.js';

/** The same groups with their fields under `parent`, for a request that is part of a larger one. */
export function under(parent, groups) {
  const inner = (judge) => judge && ((values) => judge(values[parent] ?? {}));
  return groups.map((group) => ({
    ...group,
    fields: group.fields.map((spec) => ({...spec, path: `${parent}.${spec.path}`, when: inner(spec.when), adapt: inner(spec.adapt)})),
  }));
}

/**
 * @param {object} options
 * @param {Array<{title: string, fields: FieldSpec[], folded?: boolean, when?: Function}>} options.groups
 * @param {object} [options.initial] values to begin with, unless there is a draft
 * @param {string} options.action the button's text
 * @param {(values) => {url: string, body: object}} options.request
 * @param {boolean} [options.isJob] whether curl should wait for the result
 * @param {(problem, values) => string} [options.blame] the path of the field that a refusal is about
 * @param {(isEdited: boolean) => void} [options.onEdit] hears whether it differs from `initial`
 * @param {(answer) => void} options.done
 */
export function requestForm(api, {groups, initial = {}, action, request, isJob = true, blame, onEdit, done}) {
  const state = new FormState(groups);
  const sections = state.sections.map((part) => ({...part, element: section(part)}));
  const general = h('div', {role: 'alert'});
  const submit = h('button.primary', action);
  const curl = curlBox();
  const kept = draft(action);

  function build() {
    const {values, unreadable} = state.read();
    if (unreadable) {
      throw unreadable;
    }
    return request(values);
  }

  function redraw() {
    try {
      const {url, body} = build();
      curl.show(postCommand(isJob ? `${url}?wait=60` : url, body));
    } catch (problem) {
      curl.show(`# ${problem.message}`);
    }
    sections.forEach(({element, fields}) => (element.hidden = fields.every((member) => member.element.hidden)));
    onEdit?.(JSON.stringify(state.texts) !== untouched);
  }

  async function send() {
    state.fields.forEach((member) => member.clearError());
    fill(general);
    try {
      const {url, body} = build();
      await done(await api.post(url, body));
    } catch (problem) {
      if (!(problem instanceof Problem)) {
        throw problem;
      }
      const culprit = state.fieldAt(blame?.(problem, state.read().values) ?? problem.field);
      if (culprit) {
        culprit.blame(problem);
      } else {
        fill(general, notice('bad', problem.message));
      }
    }
  }

  state.load(initial);
  const untouched = JSON.stringify(state.texts);
  state.texts = kept.read() ?? state.texts;
  redraw();
  // Nothing that will be sent may be out of sight.
  sections.filter(({fields}) => fields.some(({element, text}) => !element.hidden && text !== ''))
    .forEach(({element}) => (element.open = true));

  const oninput = (event) => {
    state.fields.find((member) => member.control === event.target)?.clearError();
    redraw();
    kept.write(state.texts);
  };
  const onsubmit = (event) => {
    event.preventDefault();
    whileBusy(submit, send);
  };
  return h('form.request', {novalidate: true, oninput, onsubmit},
    h('div.groups', sections.map((part) => part.element)),
    h('div.send', general, submit, curl.element));
}

function section({group, fields}) {
  const body = h('div.fields', {class: group.layout}, fields.map((member) => member.element));
  return group.folded ? h('details', h('summary', group.title), body) : h('fieldset', h('legend', group.title), body);
}
