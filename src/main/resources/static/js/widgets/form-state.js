// Carries a request into a form's fields, and out again with nothing added and nothing lost.

import {isWithin, leaves, setAt, valueAt} from '../shell/paths.js';
import {field, Field} from './field.js';

const REST = field('rest', 'By path', 'json', undefined, {hint: 'The request has these too. They are sent as they stand.'});

export class FormState {
  /** For the values of a request that no other field can hold. */
  #rest = new Field(REST);

  constructor(groups) {
    this.sections = groups.map((group) => ({group, fields: group.fields.map((spec) => new Field(spec))}));
    this.sections.push({group: {title: 'Other fields', folded: true}, fields: [this.#rest]});
    this.#rest.element.hidden = true;
    this.fields = this.sections.flatMap(({fields}) => fields);
  }

  get visible() {
    return this.fields.filter(({element}) => !element.hidden);
  }

  /** What was typed, by path. */
  get texts() {
    return Object.fromEntries(this.visible.map(({spec, text}) => [spec.path, text]));
  }

  set texts(texts) {
    this.#rest.element.hidden = !(REST.path in texts);
    [this.#rest, ...this.fields.filter(({spec}) => spec.staysWhenFilled)].forEach((member) => (member.text = texts[member.spec.path] ?? ''));
    this.#walk((member) => (member.text = texts[member.spec.path] ?? member.text));
  }

  /** Begins as a request, which should be what the user gave and not an echo with its defaults. */
  load(request) {
    this.#walk((member) => {
      const value = valueAt(request, member.spec.path) ?? null;
      member.text = value === null ? member.text : member.textOf(value);
    });
    const rest = leaves(request).filter(([path]) => !this.fieldAt(path));
    this.#rest.element.hidden = rest.length === 0;
    this.#rest.text = rest.length === 0 ? '' : this.#rest.textOf(Object.fromEntries(rest));
  }

  /** Hides what does not apply, and gives the other fields' values, and the first that is unreadable. */
  read() {
    const {values, unreadable} = this.#walk(() => {});
    this.visible.forEach((member) => member.describe(member.spec.adapt?.(values)));
    return {values, unreadable};
  }

  /** The visible field that holds a path. Of two, the later is the more exact. */
  fieldAt(path = '') {
    return this.visible.findLast(({spec}) => isWithin(path, spec.path));
  }

  /** In order, since whether a field applies follows from those before it. */
  #walk(prepare) {
    const values = {};
    let unreadable = null;
    for (const {group, fields} of this.sections) {
      for (const member of fields) {
        try {
          if (member === this.#rest) {
            Object.entries(member.value ?? {}).forEach(([path, value]) => setAt(values, path, valueAt(values, path) ?? value));
            continue;
          }
          const applies = [group, member.spec].every(({when}) => when?.(values) ?? true);
          member.element.hidden = !applies && !(member.spec.staysWhenFilled && member.text !== '');
          if (!member.element.hidden) {
            prepare(member);
            if (member.value !== undefined) {
              setAt(values, member.spec.path, member.value);
            }
          }
        } catch (problem) {
          unreadable ??= problem;
        }
      }
    }
    return {values, unreadable};
  }
}
