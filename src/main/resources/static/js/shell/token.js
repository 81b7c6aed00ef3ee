// The API token. It is kept for this tab only, and never goes into a URL or a cookie.

import {h} from './dom.js';

const KEY = 'heaplab.token';
let question = null;

export function authorization() {
  const token = sessionStorage.getItem(KEY);
  return token === null ? null : `Bearer ${token}`;
}

/**
 * Answers a 401 to a request that carried `refused`. Requests that fail together share one dialog.
 * Resolves to whether there is a new token to try.
 */
export function askForToken(refused) {
  if (authorization() !== refused) {
    return Promise.resolve(true);
  }
  question ??= ask(refused !== null).finally(() => (question = null));
  return question;
}

function ask(wasRefused) {
  const input = h('input', {
    id: 'token',
    type: 'password',
    required: true,
    autocomplete: 'off',
    pattern: '[ -~]+',
    title: 'Printable ASCII, as an HTTP header needs',
  });
  const dialog = h('dialog', {'aria-labelledby': 'token-title'},
    h('form.stack', {method: 'dialog'},
      h('h2', {id: 'token-title'}, 'This service needs a token'),
      h('p.muted', 'Enter its ', h('code', 'heaplab.api-token'), '. This tab keeps it until it closes.'),
      h('div.field',
        h('label', {for: 'token'}, 'Token'),
        input,
        wasRefused && h('p.error', {role: 'alert'}, 'That token was not accepted.')),
      h('div.actions', h('button.primary', {value: 'use'}, 'Use token'))));
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener('close', () => {
      dialog.remove();
      const given = dialog.returnValue === 'use';
      if (given) {
        sessionStorage.setItem(KEY, input.value.trim());
      }
      resolve(given);
    });
  });
}
