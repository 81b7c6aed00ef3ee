// Small pieces that every view uses.

import {h, s} from '../shell/dom.js';

const TOAST_MILLIS = 10000;

/** Each tone has a sign as well as a colour. */
const SIGNS = {good: '✓', bad: '✕', warn: '!', busy: '▸', idle: '–'};
const TONES = {
  succeeded: 'good', safe: 'good', failed: 'bad', unsafe: 'bad', inconclusive: 'warn', running: 'busy',
};

export const toneOf = (status) => TONES[status] ?? 'idle';

export function sign(tone) {
  return h('span.sign', {'aria-hidden': 'true'}, SIGNS[tone]);
}

/** A job's status or a check's verdict. */
export function badge(status) {
  return h(`span.badge.${toneOf(status)}`, sign(toneOf(status)), status);
}

export function notice(tone, ...content) {
  return h(`div.notice.${tone}`, sign(tone), h('div', content));
}

export function warnings(texts) {
  return [...new Set(texts)].map((text) => notice('warn', text));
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

/** Headline figures, each `[label, value, note]`. */
export function tiles(figures) {
  return h('dl.tiles', figures.map(([label, value, note]) =>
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
