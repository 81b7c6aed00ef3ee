// The files that come with the page: a recording of docs/tuning/Shop.java, and its logs.

import {upload} from '../inputs/uploads.js';
import {Problem} from '../shell/api.js';
import {button} from '../widgets/basics.js';
import {showTuning} from './goal-form.js';

/** @import {Context} from '../shell/router.js' */

/** The first log is of the recorded flags. The other prices its collector. */
const FILES = ['shop.recording', 'shop-g1.log.gz', 'shop-serial.log.gz'];

/**
 * @param {AbortSignal} signal
 * @param {string} name
 * @returns {Promise<string>} the name under which it is stored
 */
async function store(signal, name) {
  const response = await fetch(`/samples/${name}`, {signal});
  if (!response.ok) {
    throw new Problem(`The answer for ${name} was HTTP ${response.status}.`);
  }
  return (await upload(signal, new File([await response.blob()], name))).name;
}

/**
 * Does as a user would: uploads the files, and starts a tuning with every default.
 * @param {Context} context
 */
export function sampleButton({api, signal}) {
  return button('Try the sample', async () => {
    const [recording, ...logs] = await Promise.all(FILES.map((name) => store(signal, name)));
    showTuning(await api.post('/tunings', {label: 'The sample', recording, logs}));
  });
}
