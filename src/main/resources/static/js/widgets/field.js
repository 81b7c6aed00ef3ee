// One labelled control of a form, with its hint and its error.

import {Problem} from '../shell/api.js';
import {h} from '../shell/dom.js';
import {jvmSize} from '../shell/format.js';

/**
 * @typedef {object} FieldSpec
 * @property {string} path where its value goes in the request
 * @property {string} label
 * @property {'text' | 'number' | 'size' | 'select' | 'checkbox' | 'file' | 'lines' | 'json'} type
 * @property {string | number} [fallback] what the service uses if the field is left alone
 * @property {Array<string | number>} [options] a select's choices, or a text's suggestions
 * @property {string} [hint]
 * @property {any} [sample] a value to begin with, where a blank would not show what is wanted
 * @property {boolean} [wide] whether it takes two columns
 * @property {(values: object) => boolean} [when] whether it applies, given the fields before it
 * @property {(echo: object) => boolean} [isImplied] whether an echoed value follows from the others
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

/** JSON without the nulls of an echo, and with each innermost object on one line. */
function layOut(value) {
  const text = JSON.stringify(value, (_, part) => part ?? undefined, 2);
  return text.replace(/\{\n[^{}[\]]*\n *\}/g, (object) => object.replace(/,\n */g, ', ').replace(/\n */g, ''));
}

let nextId = 0;

export class Field {
  #error;

  /** @param {FieldSpec} spec */
  constructor(spec) {
    const id = `field-${nextId++}`;
    this.spec = spec;
    this.control = controlFor(spec, {id, name: spec.path, 'aria-describedby': `${id}-error ${id}-hint`});
    this.#error = h('p.error', {id: `${id}-error`, role: 'alert'});
    this.element = h(`div.field.${spec.type}`, {class: spec.wide && 'wide'},
      h('label', {for: id}, spec.label),
      this.control,
      spec.type === 'text' && spec.options && h('datalist', {id: `${id}-list`}, spec.options.map(option)),
      this.#error,
      h('p.hint', {id: `${id}-hint`}, spec.hint));
    if (spec.sample) {
      this.value = spec.sample;
    }
  }

  /** Undefined if the field is left to the service's default. */
  get value() {
    const {type, path} = this.spec;
    if (type === 'checkbox') {
      return this.control.checked || undefined;
    }
    const text = this.control.value.trim();
    if (text === '') {
      return undefined;
    }
    if (type === 'json') {
      return parseJson(text, path);
    }
    if (typeof this.spec.options?.[0] === 'boolean') {
      return text === 'true';
    }
    const isNumeric = ['number', 'size'].includes(type) || typeof this.spec.options?.[0] === 'number';
    return isNumeric ? scalar(text) : text;
  }

  set value(value) {
    const {type, fallback} = this.spec;
    if (type === 'checkbox') {
      this.control.checked = value;
    } else if (type === 'json') {
      this.control.value = layOut(value);
    } else {
      const text = type === 'size' && typeof value === 'number' ? jvmSize(value) : String(value);
      this.control.value = text === String(fallback) ? '' : text;
    }
  }

  set error(message) {
    this.#error.textContent = message ?? '';
    this.control.ariaInvalid = message === null ? null : 'true';
  }
}

function option(value) {
  return h('option', {value}, value);
}

function controlFor({type, fallback, options}, attributes) {
  switch (type) {
    case 'checkbox':
    case 'file':
      return h('input', {...attributes, type});
    case 'select':
      return h('select', attributes,
        fallback !== undefined && h('option', {value: ''}, fallback),
        options.filter((value) => value !== fallback).map(option));
    case 'lines':
    case 'json':
      return h('textarea', {...attributes, rows: type === 'json' ? 14 : 2, spellcheck: 'false', placeholder: fallback});
    default:
      return h('input', {
        ...attributes,
        placeholder: fallback,
        autocomplete: 'off',
        spellcheck: 'false',
        list: options && `${attributes.id}-list`,
      });
  }
}
