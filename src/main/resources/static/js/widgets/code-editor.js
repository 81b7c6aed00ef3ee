// Gives a textarea line numbers, and marks the line of an error.

import {h} from '../shell/dom.js';

export class CodeEditor {
  #area;
  #numbers = h('pre.numbers', {'aria-hidden': 'true'});
  #band = h('div.band', {hidden: true});

  constructor(textarea) {
    this.#area = textarea;
    textarea.wrap = 'off';
    // The textarea is as tall as its text, so the numbers scroll with it.
    this.element = h('div.editor', h('div', this.#numbers, textarea, this.#band));
    this.update();
  }

  get #lines() {
    return this.#area.value.split('\n');
  }

  /** Follows a change of the text, which makes any mark out of date. */
  update() {
    const lines = this.#lines;
    this.#numbers.textContent = lines.map((_, i) => i + 1).join('\n');
    this.#area.rows = lines.length + 1;
    this.#band.hidden = true;
  }

  /** Marks a line, and puts the caret at a column of it. Both count from 1. */
  point(line, column = 1) {
    if (line !== undefined) {
      const at = this.#lines.slice(0, line - 1).reduce((length, text) => length + text.length + 1, column - 1);
      this.#area.setSelectionRange(at, at);
      this.#band.style.setProperty('--line-index', line - 1);
      this.#band.hidden = false;
      this.#band.scrollIntoView({block: 'nearest'});
    }
  }
}
