// A table whose columns can be sorted, and which draws long lists a part at a time.

import {h, refresh} from '../shell/dom.js';
import {count} from '../shell/format.js';
import {button, empty} from './basics.js';

/**
 * @typedef {object} Column
 * @property {string} title
 * @property {(row) => any} cell what to show
 * @property {(row) => number | string | null} [key] what to sort by, if the column can be sorted
 * @property {boolean} [numeric] whether to align it to the right
 * @property {boolean} [isLead] whether it needs no title where a narrow screen wraps each row
 */

/** More columns than this would not fit a phone. */
const UNWRAPPED_COLUMNS = 3;

/** A sortable column of numbers, any of which may be missing. */
export function numberColumn(title, key, format = count) {
  return {title, key, numeric: true, cell: (row) => ((key(row) ?? null) === null ? '–' : format(key(row)))};
}

export function textColumn(title, key, cell = key) {
  return {title, key, cell};
}

/** A table that never changes and has no controls. */
export function plainTable(label, columns, rows, rowClass) {
  return h('div.scroll', grid(label, columns, rows, rowClass, (column) => heading(column, {}, column.title)));
}

function heading(column, attributes, content) {
  return h('th', {scope: 'col', class: column.numeric && 'numeric', ...attributes}, content);
}

function grid(label, columns, rows, rowClass, headingOf) {
  return h('table', {'aria-label': label, class: columns.length > UNWRAPPED_COLUMNS && 'wraps'},
    h('thead', h('tr', columns.map(headingOf))),
    h('tbody', rows.map((row) => h('tr', {class: rowClass?.(row)},
      columns.map((column) => h('td', {class: column.numeric && 'numeric', 'data-title': !column.isLead && column.title}, column.cell(row)))))));
}

export class Table {
  element = h('div.scroll');
  #options;
  #rows = [];
  #shown;
  #sortedBy = null;
  #direction = 1;

  /** @param {{label: string, columns: Column[], whenEmpty, rowClass?, step?: number}} options */
  constructor(options) {
    this.#options = {step: 100, ...options};
    this.#shown = this.#options.step;
  }

  /** All of them, in the order on screen. */
  get rows() {
    return this.#sorted();
  }

  update(rows, columns = this.#options.columns) {
    this.#rows = rows;
    this.#options.columns = columns;
    this.#sortedBy = columns[this.#sortedBy]?.key ? this.#sortedBy : null;
    this.#draw();
  }

  #draw() {
    const {label, columns, whenEmpty, rowClass, step} = this.#options;
    if (this.#rows.length === 0) {
      refresh(this.element, empty(whenEmpty));
      return;
    }
    const left = this.#rows.length - this.#shown;
    refresh(this.element,
      grid(label, columns, this.#sorted().slice(0, this.#shown), rowClass, (column, i) => this.#heading(column, i)),
      left > 0 && button(`Show more (${count(left)} left)`, () => {
        this.#shown += Math.max(step, this.#shown);
        this.#draw();
      }, {class: 'more'}));
  }

  #heading(column, index) {
    if (!column.key) {
      return heading(column, {}, column.title);
    }
    const isSorted = index === this.#sortedBy;
    const onclick = () => {
      this.#direction = isSorted ? -this.#direction : 1;
      this.#sortedBy = index;
      this.#draw();
    };
    return heading(column, {'aria-sort': isSorted && (this.#direction > 0 ? 'ascending' : 'descending')},
      h('button', {type: 'button', onclick}, column.title));
  }

  /** Rows without a value go last, whichever the direction. */
  #sorted() {
    if (this.#sortedBy === null) {
      return this.#rows;
    }
    const {key} = this.#options.columns[this.#sortedBy];
    return this.#rows.toSorted((first, second) => {
      const [a, b] = [key(first) ?? null, key(second) ?? null];
      if (a === null || b === null) {
        return (a === null) - (b === null);
      }
      const order = typeof a === 'number' && typeof b === 'number'
        ? a - b
        : String(a).localeCompare(String(b), 'en', {numeric: true});
      return this.#direction * order;
    });
  }
}
