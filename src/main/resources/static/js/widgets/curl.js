// The curl command that does what a form would.

import {h} from '../shell/dom.js';
import {authorization} from '../shell/token.js';
import {button} from './basics.js';

const COPIED_MILLIS = 1500;

/** Within single quotes a shell expands nothing, so only the quote itself needs care. */
const quote = (text) => `'${text.replaceAll("'", "'\\''")}'`;

function command(url, ...options) {
  const token = authorization() === null ? [] : ['-H "Authorization: Bearer $HEAPLAB_API_TOKEN"'];
  return [`curl ${quote(`${location.origin}/v1${url}`)}`, ...token, ...options].join(' \\\n  ');
}

export function postCommand(url, body) {
  // One line, with spaces at which it can wrap. JSON has no line break within a string.
  const json = JSON.stringify(body, null, 1).replace(/,\n */g, ', ').replace(/\n */g, '');
  return command(url, "-H 'Content-Type: application/json'", `-d ${quote(json)}`);
}

export function uploadCommand(url, fileName) {
  // Without --globoff, curl reads brackets and braces in a file's name as a pattern.
  return command(url, `--globoff -T ${quote(`./${fileName}`)}`);
}

export function curlBox() {
  const text = h('pre', {tabindex: 0, role: 'group', 'aria-label': 'curl command'});
  const copy = button('Copy', async () => {
    getSelection().selectAllChildren(text);
    // Browsers offer the clipboard only over HTTPS and on localhost.
    await navigator.clipboard?.writeText(text.textContent);
    copy.textContent = navigator.clipboard ? 'Copied' : 'Press Ctrl+C';
    setTimeout(() => (copy.textContent = 'Copy'), COPIED_MILLIS);
  }, {class: 'small', 'aria-live': 'polite'});
  return {
    element: h('div.curl', h('header', h('span', 'The same with curl'), copy), text),
    show: (line) => (text.textContent = line),
  };
}
