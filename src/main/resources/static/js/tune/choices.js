// What has been chosen on the way to the best flags. The URL holds it all, so it can be left and shared.

import {path} from '../shell/api.js';
import {withQuery} from '../shell/router.js';

/** Each choice rests on those before it, so a route has only the ones that still hold. */
export function tuneRoute({recording, log, run, goal, sweep}) {
  return withQuery('/tune', {recording: recording?.name, log: log?.name, run: run?.id, goal, sweep: sweep?.id});
}

/** Gives the choices, and as `gone` the keys of those that have been deleted since. */
export async function loadChoices(api, query, inputs) {
  const input = (key) => inputs.find(({name}) => name === query.get(key));
  const job = (key) => (query.has(key) ? api.find(path`/${key}s/${query.get(key)}`) : undefined);
  const found = {recording: input('recording'), log: input('log'), run: await job('run'), sweep: await job('sweep')};
  const gone = Object.keys(found).filter((key) => query.has(key) && !found[key]);
  const run = found.recording && found.run?.workload?.input === found.recording.name ? found.run : undefined;
  return {...found, run, sweep: run && found.sweep, goal: query.get('goal') ?? undefined, gone};
}

/** The replay under the settings that the program has now. */
export function replayRequest(recording, log) {
  return {
    label: 'With the present flags',
    workload: {type: 'recording', input: recording.name},
    heap: {jvmFlags: log?.jvmFlags},
    calibration: log && {input: log.name},
  };
}
