// Small pieces that every view uses.

import {h, s} from '../shell/dom.js';

const TOAST_MILLIS = 10000;
const COPIED_MILLIS = 1500;
const SHOWN_WARNINGS = 4;

/** Each tone has a sign as well as a colour. */
const SIGNS = {good: '✓', bad: '✕', warn: '!', busy: '▸', idle: '–'};
const TONES = {
  succeeded: 'good', safe: 'good', failed: 'bad', unsafe: 'bad', inconclusive: 'warn', vacuous: 'warn', running: 'busy',
};

export const toneOf = (status) => TONES[status] ?? 'idle';

function sign(tone) {
  return h('span.sign', {'aria-hidden': 'true'}, SIGNS[tone]);
}

/** A job's status or a check's verdict. */
export function badge(text, tone = toneOf(text)) {
  return h(`span.badge.${tone}`, sign(tone), text);
}

export function notice(tone, ...content) {
  return h(`div.notice.${tone}`, sign(tone), h('div', content));
}

export function warnings(texts) {
  const all = [...new Set(texts)].map((text) => notice('warn', text));
  if (all.length <= SHOWN_WARNINGS) {
    return all;
  }
  const folded = all.splice(SHOWN_WARNINGS - 1);
  return [...all, h('details', h('summary.muted', `${folded.length} more warnings`), h('div.stack.tight', folded))];
}

/** Warnings that come with every answer of a kind, in one quiet list. */
export function caveats(title, texts) {
  return texts.length > 0 && h('div', h('h3', title), h('ul.prose.muted', {'aria-label': title}, [...new Set(texts)].map((text) => h('li', text))));
}

/** The answer of a page, in large type. */
export function verdictBox(tone, title, ...explanation) {
  return h(`div.verdict.${tone}`, sign(tone), h('div', h('h2', title), h('p', explanation)));
}

/** Tells the user of a failure that has no field to be shown at. */
export function toast(failure) {
  if (failure.name !== 'AbortError') {
    const message = document.getElementById('toasts').appendChild(notice('bad', failure.message));
    setTimeout(() => message.remove(), TOAST_MILLIS);
  }
}

/** Runs `action` unless the control is still busy. Unlike `disabled`, this keeps the focus. */
export async function whileBusy(control, action) {
  if (control.ariaBusy === 'true' || control.ariaDisabled === 'true') {
    return;
  }
  control.ariaBusy = 'true';
  try {
    await action();
  } catch (failure) {
    toast(failure);
  } finally {
    control.ariaBusy = null;
  }
}

export function button(label, action, attributes = {}) {
  const element = h('button', {type: 'button', ...attributes, onclick: () => whileBusy(element, action)}, label);
  return element;
}

export function deleteButton(what, action) {
  return button('Delete', () => confirm(`Delete ${what}?`) && action(), {class: 'danger'});
}

/** Copies the text of an element. */
function copyButton(source, label = 'Copy') {
  const copy = button(label, async () => {
    getSelection().selectAllChildren(source);
    // Browsers offer the clipboard only over HTTPS and on localhost.
    await navigator.clipboard?.writeText(source.textContent);
    copy.textContent = navigator.clipboard ? 'Copied' : 'Press Ctrl+C';
    setTimeout(() => (copy.textContent = label), COPIED_MILLIS);
  }, {class: 'small', 'aria-live': 'polite'});
  return copy;
}

/** A command or some flags, to be copied. */
export function snippet(title, text, copyLabel) {
  const body = h('pre', {tabindex: 0, role: 'group', 'aria-label': title}, text);
  return h('div.snippet', h('header', h('span', title), copyButton(body, copyLabel)), body);
}

export function pageHead(title, summary, ...actions) {
  return h('header.page-head', h('div', h('h1', title), h('div.summary', summary)), h('div.actions', actions));
}

export function panel(title, caption, ...content) {
  return h('section.panel', {'aria-label': title},
    h('header', h('h2', title), caption && h('div.caption', caption)),
    content);
}

export function chips(texts) {
  return h('ul.chips', texts.filter(Boolean).map((text) => h('li', text)));
}

/** Headline figures, each `[label, value, note]`; a false one is left out. */
export function tiles(figures) {
  return h('dl.tiles', figures.filter(Boolean).map(([label, value, note]) =>
    h('div', h('dt', label), h('dd', value), note && h('dd.note', note))));
}

/** Pairs of `[label, value]`; a false one is left out. */
export function facts(pairs) {
  return h('dl.facts', pairs.filter(Boolean).map(([label, value]) => h('div', h('dt', label), h('dd', value))));
}

/** Rows of `[label, amount, text]`, drawn against the largest amount. */
export function bars(rows) {
  const most = Math.max(1, ...rows.map(([, amount]) => amount));
  return h('dl.bars', rows.map(([label, amount, text]) => h('div',
    h('dt', label),
    h('dd.track', {'aria-hidden': 'true'}, amount > 0 && h('i', {style: {width: `${(100 * amount) / most}%`}})),
    h('dd', text))));
}

export function empty(...content) {
  return h('p.empty', content);
}

/** An SVG arrowhead, for `marker-end: url(#id)`. The stylesheet colours it by the class `kind`. */
export function arrowhead(id, kind) {
  return s(`marker.arrowhead.${kind}`,
    {id, viewBox: '0 0 8 8', refX: 7, refY: 4, markerWidth: 8, markerHeight: 8, markerUnits: 'userSpaceOnUse', orient: 'auto'},
    s('path', {d: 'M0 0L8 4L0 8z'}));
}
