// Asks again and again without becoming a load on the service.

const LIST_MILLIS = 2000;

let lastOutage = -Infinity;

/** A step that had to wait for the service was not slow, and what it read first may be stale. */
export function noteOutage() {
  lastOutage = performance.now();
}

/** The time since `started`, as a measure of load: none, if there was an outage meanwhile. */
export const costSince = (started) => (lastOutage < started ? performance.now() - started : 0);

export function sleep(millis, signal) {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const stop = () => reject(signal.reason);
    signal.addEventListener('abort', stop);
    setTimeout(() => {
      signal.removeEventListener('abort', stop);
      resolve();
    }, millis);
  });
}

/**
 * Repeats `step`, which gives the milliseconds to rest, or null to stop. A slow step rests for
 * `restFactor` times as long as it took, because reading a heap stops its run. A hidden tab asks
 * nothing, so that its heap can expire.
 */
export async function poll(signal, step, restFactor = 2) {
  for (;;) {
    const started = performance.now();
    const rest = await step();
    if (rest === null) {
      return;
    }
    await sleep(lastOutage < started ? Math.max(rest, restFactor * costSince(started)) : 0, signal);
    while (document.hidden) {
      await sleep(500, signal);
    }
  }
}

/** Runs `load`, then `show` once, and then `load` now and then. For lists, which others may change. */
export async function keepCurrent(signal, load, show) {
  await load();
  show();
  await sleep(LIST_MILLIS, signal);
  await poll(signal, () => load().then(() => LIST_MILLIS));
}

/**
 * Wraps `task` so that only one call is under way. Calls that come meanwhile are served by one
 * more, so the last state is always drawn and a held key cannot queue up requests.
 */
export function coalesced(task) {
  let running = null;
  let again = false;
  const drain = async () => {
    try {
      while (again) {
        again = false;
        await task();
      }
    } finally {
      running = null;
    }
  };
  return () => {
    again = true;
    return (running ??= drain());
  };
}
