// Uploads. They belong to the tab and not to a view, so they go on while the user looks elsewhere.

import {Api, path, Problem} from '../shell/api.js';
import {fill, h} from '../shell/dom.js';
import {bytes} from '../shell/format.js';
import {button, notice} from '../widgets/basics.js';

/** What the service takes in no URL, however it is escaped. */
const FORBIDDEN = /[%/\\;\p{Cc}\p{Zl}\p{Zp}]|^\.{1,2}$/gu;
const LONGEST_NAME = 200;

const tray = document.getElementById('uploads');

addEventListener('beforeunload', (event) => tray.querySelector('progress') && event.preventDefault());

/** The name under which a file is stored, unless the user gives one. */
export const storedName = (fileName) => fileName.replace(FORBIDDEN, '_').slice(-LONGEST_NAME);

export const inputLink = ({name}) => h('a.user-text', {href: path`#/inputs/${name}`}, name);

/**
 * Stores a file and gives the input. Without a `name` it gets its own, with a number if that is
 * taken. If `signal` has ended by then, the view has gone, and the tray tells the outcome in its place.
 */
export async function upload(signal, file, name) {
  const control = new AbortController();
  const [meter, figure] = [h('progress', {'aria-label': `Upload of ${file.name}`}), h('span.figure')];
  const row = tray.appendChild(h('div',
    h('div.progress', h('span.user-text', file.name), meter, figure, button('Cancel upload', () => control.abort(), {class: 'small'}))));
  const onProgress = (share) => {
    meter.value = share;
    fill(figure, share < 1 ? `${Math.floor(share * 100)}% of ${bytes(file.size)}` : 'Checking the file…');
  };
  const finish = (tone, ...message) => {
    fill(row, notice(tone, h('div.progress', h('span', message), button('Dismiss', () => row.remove(), {class: 'small'}))));
    if (!signal.aborted || control.signal.aborted) {
      row.remove();
    }
  };
  try {
    const input = await store(new Api(control.signal), file, name, onProgress);
    finish('good', 'Stored ', h('a', {href: path`#/inputs/${input.name}`}, input.name), '.');
    return input;
  } catch (failure) {
    finish('bad', `${file.name} was not stored. ${failure.message}`);
    throw failure;
  }
}

async function store(api, file, name, onProgress) {
  if (name !== undefined && name.search(FORBIDDEN) >= 0) {
    throw new Problem('A name cannot have %, /, \\, ; or a control character, or be . or ..', {field: 'name'});
  }
  // This also asks for a token if one is needed, before the file is sent in vain.
  const sizes = new Map((await api.all('/inputs')).map((input) => [input.name, input.bytes]));
  const send = (as) => api.upload(path`/inputs/${as}`, file, onProgress);
  if (name !== undefined) {
    return send(name);
  }
  for (let copy = 1; ; copy++) {
    const candidate = storedName(copy === 1 ? file.name : file.name.replace(/(\.|$)/, `-${copy}$1`));
    // One of the same size may be this very file, which the service then accepts again.
    const input = (sizes.get(candidate) ?? file.size) === file.size
      && await send(candidate).catch((problem) => problem.status !== 409 && Promise.reject(problem));
    if (input) {
      return input;
    }
  }
}
