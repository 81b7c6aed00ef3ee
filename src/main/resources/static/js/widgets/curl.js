// The curl command that does what a form would.

import {authorization} from '../shell/token.js';
import {snippet} from './basics.js';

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
  const element = snippet('The same with curl');
  element.classList.add('curl');
  return {element, show: (line) => (element.querySelector('pre').textContent = line)};
}
