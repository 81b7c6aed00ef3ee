// The recording and the log that come with the page.

import {upload} from '../inputs/uploads.js';
import {Problem} from '../shell/api.js';
import {go} from '../shell/router.js';
import {button} from '../widgets/basics.js';
import {replayRequest, tuneRoute} from './choices.js';

const FILES = ['shop.recording', 'shop.log.gz'];

async function store(signal, name) {
  const response = await fetch(`/samples/${name}`, {signal});
  if (!response.ok) {
    throw new Problem(`The answer for ${name} was HTTP ${response.status}.`);
  }
  return upload(signal, new File([await response.blob()], name));
}

/** Does the first steps as a user would: uploads both files, and replays with the log's flags. */
export function sampleButton({api, signal}) {
  return button('Try the sample', async () => {
    const [recording, log] = await Promise.all(FILES.map((name) => store(signal, name)));
    const run = await api.post('/runs', replayRequest(recording, log));
    go(tuneRoute({recording, log, run}));
  });
}
