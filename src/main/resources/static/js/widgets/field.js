// One labelled control of a form, with its hint and its error. Its state is its `text`, and nothing
// else: a default is only ever shown, and whatever was typed or chosen is sent.

import {Problem} from '../shell/api.js';
import {h, refresh} from '../shell/dom.js';
import {jvmSize} from '../shell/format.js';
import {CodeEditor} from './code-editor.js';

/**
 * @typedef {object} FieldSpec
 * @property {string} path where its value goes in the request
 * @property {string} label
 * @property {'text' | 'number' | 'size' | 'select' | 'checkbox' | 'file' | 'lines' | 'json' | 'code'} type
 * @property {any} [fallback] what the service uses if the field is left alone
 * @property {Array<string | number | boolean>} [options] a select's choices, or a text's suggestions
 * @property {string} [missing] for a select of names: what to say of one that is not among them
 * @property {string} [hint]
 * @property {any} [sample] a value to begin with, where a blank would not show what is wanted
 * @property {any} [ticked] what a checkbox sends, if not true
 * @property {boolean} [wide] whether it takes two columns
 * @property {(values: object) => boolean} [when] whether it applies, given the fields before it
 * @property {boolean} [staysWhenFilled] whether it applies in any case once it has a text
 * @property {(values: object) => object} [adapt] its `fallback`, `options` and `hint`, given all fields
 */

/** Shorthand for a FieldSpec. */
export function field(path, label, type, fallback, more = {}) {
  return {path, label, type, fallback, ...more};
}

/** A number if the text is exactly one. Anything else is left for the service to judge. */
export function scalar(text) {
  return /^-?\d*\.?\d+$/.test(text) && Math.abs(text) <= Number.MAX_SAFE_INTEGER ? Number(text) : text;
}

export function parseJson(text, path) {
  try {
    return JSON.parse(text);
  } catch (failure) {
    throw new Problem(`This is not JSON: ${failure.message}`, {field: path});
  }
}

/** JSON without nulls, and with each innermost object on one line. */
function layOut(value) {
  const text = JSON.stringify(value, (_, part) => part ?? undefined, 2);
  return text.replace(/\{\n[^{}[\]]*\n *\}/g, (object) => object.replace(/,\n */g, ', ').replace(/\n */g, ''));
}

const shown = (value) => (typeof value === 'boolean' ? {true: 'on', false: 'off'}[value] : value);

/** The service reads a choice in any letter case, with `-` or `_`. */
const spelling = (value) => String(value).toLowerCase().replaceAll('-', '_');

let nextId = 0;

export class Field {
  #error;
  #hint;
  #editor;
  #options = [];

  /** @param {FieldSpec} spec */
  constructor(spec) {
    const id = `field-${nextId++}`;
    this.spec = spec;
    this.control = controlFor(spec, {id, name: spec.path, 'aria-describedby': `${id}-error ${id}-hint`});
    this.#editor = spec.type === 'code' ? new CodeEditor(this.control) : null;
    this.#error = h('p.error', {id: `${id}-error`, role: 'alert'});
    this.#hint = h('p.hint', {id: `${id}-hint`});
    this.element = h(`div.field.${spec.type}`, {class: spec.wide && 'wide'},
      h('label', {for: id}, spec.label),
      this.#editor?.element ?? this.control,
      spec.type === 'text' && spec.options && h('datalist', {id: `${id}-list`}, spec.options.map(option)),
      this.#error,
      this.#hint);
    this.describe({});
    if (spec.sample) {
      this.text = this.textOf(spec.sample);
    }
  }

  /** Shows the spec with these changes. The text stays as it is. */
  describe(changes) {
    const {type, fallback, options, hint, missing} = {...this.spec, ...changes};
    const {text} = this;
    let isMissing = false;
    if (type === 'select') {
      const isForeign = text !== '' && !options.some((value) => String(value) === text);
      isMissing = isForeign && missing !== undefined;
      this.#options = options;
      refresh(this.control,
        fallback !== undefined && h('option', {value: ''}, shown(fallback)),
        options.map(option),
        isForeign && h('option', {value: text}, isMissing ? `${text} (gone)` : text));
      this.control.selectedIndex = Math.max(0, [...this.control.options].findIndex(({value}) => value === text));
    } else if (fallback !== undefined) {
      this.control.placeholder = fallback;
    }
    this.element.classList.toggle('given', text !== '' && fallback !== undefined);
    this.#hint.classList.toggle('alarming', isMissing);
    refresh(this.#hint, isMissing ? missing : hint);
  }

  get text() {
    if (this.spec.type === 'checkbox') {
      return this.control.checked ? 'on' : '';
    }
    return this.control.value;
  }

  set text(text) {
    if (this.spec.type === 'checkbox') {
      this.control.checked = text !== '';
      return;
    }
    if (this.spec.type === 'select' && ![...this.control.options].some(({value}) => value === text)) {
      // A select would otherwise fall back on another choice, and run that.
      this.control.append(option(text));
    }
    this.control.value = text;
    this.#editor?.update();
  }

  /** The text that stands for a request's value. */
  textOf(value) {
    const {type, missing} = this.spec;
    if (type === 'checkbox') {
      return value ? 'on' : '';
    }
    if (type === 'json') {
      return layOut(value);
    }
    if (type === 'select' && missing === undefined) {
      return String(this.#options.find((choice) => spelling(choice) === spelling(value)) ?? value);
    }
    return type === 'size' && typeof value === 'number' ? jvmSize(value) : String(value);
  }

  /** Undefined if the field is left to the service's default. */
  get value() {
    const {type, path, ticked = true, missing} = this.spec;
    const text = this.text.trim();
    if (text === '') {
      return undefined;
    }
    switch (type) {
      case 'checkbox':
        return structuredClone(ticked);
      case 'json':
        return parseJson(text, path);
      case 'code':
        // Errors count lines from the very first.
        return this.text;
      case 'select':
        return this.#options.find((choice) => String(choice) === this.text) ?? (missing ? this.text : scalar(text));
      default:
        return type === 'number' || type === 'size' ? scalar(text) : text;
    }
  }

  /** Shows a refusal and takes the user to it. */
  blame(problem) {
    this.#error.textContent = problem.message;
    this.control.ariaInvalid = 'true';
    this.element.closest('details')?.setAttribute('open', '');
    this.control.focus();
    this.#editor?.point(problem.line, problem.column);
  }

  clearError() {
    this.#error.textContent = '';
    this.control.ariaInvalid = null;
    this.#editor?.update();
  }
}

function option(value) {
  return h('option', {value: String(value)}, shown(value));
}

function controlFor({type, options}, attributes) {
  switch (type) {
    case 'checkbox':
    case 'file':
      return h('input', {...attributes, type});
    case 'select':
      return h('select', attributes);
    case 'lines':
    case 'json':
    case 'code':
      return h('textarea', {...attributes, rows: {lines: 2, json: 14}[type], spellcheck: 'false', autocapitalize: 'off'});
    default:
      return h('input', {...attributes, autocomplete: 'off', spellcheck: 'false', list: options && `${attributes.id}-list`});
  }
}
