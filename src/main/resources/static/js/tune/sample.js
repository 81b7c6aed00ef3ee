// The files that come with the page: a recording of docs/tuning/Shop.java, and its logs.

import {upload} from '../inputs/uploads.js';
import {Problem} from '../shell/api.js';
import {go} from '../shell/router.js';
import {button} from '../widgets/basics.js';
import {replayRequest, tuneRoute} from './choices.js';

const RECORDING = 'shop.recording';
const LOGS = {Serial: 'shop-serial.log.gz', G1: 'shop-g1.log.gz'};

async function store(signal, name) {
  const response = await fetch(`/samples/${name}`, {signal});
  if (!response.ok) {
    throw new Problem(`The answer for ${name} was HTTP ${response.status}.`);
  }
  return upload(signal, new File([await response.blob()], name));
}

/** Each does the first steps as a user would: uploads both files, and replays with the log's flags. */
export function sampleButtons({api, signal}) {
  return Object.entries(LOGS).map(([collector, logName]) => button(`Try the sample on ${collector}`, async () => {
    const [recording, log] = await Promise.all([RECORDING, logName].map((name) => store(signal, name)));
    const run = await api.post('/runs', replayRequest(recording, log));
    go(tuneRoute({recording, log, run}));
  }));
}
