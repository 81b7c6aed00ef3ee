// A form that posts one request. The service does the validating; its refusals appear at the field.

import {Problem} from '../shell/api.js';
import {fill, h} from '../shell/dom.js';
import {setAt, valueAt} from '../shell/paths.js';
import {notice, whileBusy} from './basics.js';
import {curlBox, postCommand} from './curl.js';
import {Field} from './field.js';

/** The same groups with their fields under `parent`, for a request that is part of a larger one. */
export function under(parent, groups) {
  return groups.map((group) => ({
    ...group,
    fields: group.fields.map((spec) => ({
      ...spec,
      path: `${parent}.${spec.path}`,
      when: (values) => spec.when?.(values[parent] ?? {}) ?? true,
      isImplied: spec.isImplied && ((values) => spec.isImplied(values[parent] ?? {})),
    })),
  }));
}

/**
 * @param {object} options
 * @param {Array<{title: string, fields: FieldSpec[], folded?: boolean, when?: Function}>} options.groups
 * @param {object} [options.initial] values to begin with
 * @param {(values) => {url: string, body: object}} options.request
 * @param {boolean} [options.isJob] whether curl should wait for the result
 * @param {(problem, values) => string} [options.blame] the path of the field that a refusal is about
 * @param {(answer) => void} options.done
 */
export function requestForm(api, {groups, initial = {}, action, request, isJob = true, blame, done}) {
  const sections = groups.map(section);
  const fields = sections.flatMap((part) => part.fields);
  const general = h('div', {role: 'alert'});
  const submit = h('button.primary', action);
  const curl = curlBox();

  /** Hides what does not apply, and gathers the rest. A field that cannot be read is left out. */
  function read() {
    const values = {};
    let unreadable = null;
    for (const {group, element, fields: members} of sections) {
      for (const member of members) {
        member.element.hidden = ![group, member.spec].every(({when}) => when?.(values) ?? true);
        try {
          const value = member.element.hidden ? undefined : member.value;
          member.element.classList.toggle('changed', value !== undefined && member.spec.fallback !== undefined);
          if (value !== undefined) {
            setAt(values, member.spec.path, value);
          }
        } catch (problem) {
          unreadable ??= problem;
        }
      }
      element.hidden = members.every((member) => member.element.hidden);
    }
    return {values, unreadable};
  }

  function build() {
    const {values, unreadable} = read();
    if (unreadable) {
      throw unreadable;
    }
    return request(values);
  }

  function preview() {
    try {
      const {url, body} = build();
      curl.show(postCommand(isJob ? `${url}?wait=60` : url, body));
    } catch (problem) {
      curl.show(`# ${problem.message}`);
    }
  }

  async function send() {
    fields.forEach((member) => (member.error = null));
    fill(general);
    try {
      const {url, body} = build();
      await done(await api.post(url, body));
    } catch (problem) {
      if (!(problem instanceof Problem)) {
        throw problem;
      }
      showProblem(problem);
    }
  }

  function showProblem(problem) {
    const culprit = fieldAt(fields, blame?.(problem, read().values) ?? problem.field);
    if (culprit) {
      culprit.error = problem.message;
      culprit.element.closest('details')?.setAttribute('open', '');
      culprit.control.focus();
    } else {
      fill(general, notice('bad', problem.message));
    }
  }

  prefill(sections, initial);
  preview();
  const oninput = (event) => {
    fields.filter((member) => member.control === event.target).forEach((member) => (member.error = null));
    preview();
  };
  const onsubmit = (event) => {
    event.preventDefault();
    whileBusy(submit, send);
  };
  return h('form.request', {novalidate: true, oninput, onsubmit},
    h('div.groups', sections.map((part) => part.element)),
    h('div.send', general, submit, curl.element));
}

function section(group) {
  const fields = group.fields.map((spec) => new Field(spec));
  const body = h('div.fields', {class: group.layout}, fields.map((member) => member.element));
  const element = group.folded
    ? h('details', h('summary', group.title), body)
    : h('fieldset', h('legend', group.title), body);
  return {group, fields, element};
}

function prefill(sections, initial) {
  for (const {group, fields, element} of sections) {
    for (const member of fields.filter(({spec}) => spec.when?.(initial) ?? true)) {
      const value = valueAt(initial, member.spec.path) ?? null;
      if (value !== null && !member.spec.isImplied?.(initial)) {
        member.value = value;
        if (group.folded && member.value !== undefined) {
          element.open = true;
        }
      }
    }
  }
}

/** The visible field that holds `path`: `workload.ops[2].slot` is within `workload.ops`. */
function fieldAt(fields, path = '') {
  return fields.find(({spec, element}) =>
    !element.hidden && path.startsWith(spec.path) && /^($|[.[])/.test(path.slice(spec.path.length)));
}
