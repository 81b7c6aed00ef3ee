// The client of /v1. Each view has its own, whose requests end when the user leaves the view.

import {save} from './dom.js';
import {noteOutage, sleep} from './polling.js';
import {askForToken, authorization} from './token.js';

const RETRY_MILLIS = 1000;
const LARGEST_PAGE = 10000;

let waitingReads = 0;

/** A refusal. `field` is the path of the field at fault, and `line` and `column` a place in its text. */
export class Problem extends Error {
  constructor(detail, {status, field, line, column} = {}) {
    super(detail);
    Object.assign(this, {status, field, line, column});
  }

  /** Whether the service itself said nothing, so that a request may or may not have taken effect. */
  get isUnanswered() {
    return [undefined, 502, 503, 504].includes(this.status);
  }
}

/** A template tag that escapes what is put into a URL: path`/heaps/${name}`. */
export function path(parts, ...values) {
  return String.raw({raw: parts}, ...values.map(encodeURIComponent));
}

export class Api {
  #signal;

  constructor(signal) {
    this.#signal = signal;
  }

  async get(url) {
    return (await this.#read(url)).json();
  }

  async text(url) {
    return (await this.#read(url)).text();
  }

  /** Undefined if there is no such thing. */
  find(url) {
    return this.get(url).catch((problem) => (problem.status === 404 ? undefined : Promise.reject(problem)));
  }

  /** Every item of a list, or the pages that hold the first `most`. `url` may have a query. */
  async all(url, most = Infinity) {
    const first = `${url}${url.includes('?') ? '&' : '?'}limit=${LARGEST_PAGE}`;
    let page = await this.get(first);
    let items = page.items;
    while (page.next !== null && items.length < most) {
      page = await this.get(first + path`&after=${page.next}`);
      items = items.concat(page.items);
    }
    return items;
  }

  async post(url, body) {
    return (await this.#send('POST', url, body && JSON.stringify(body))).json();
  }

  async patch(url, body) {
    return (await this.#send('PATCH', url, JSON.stringify(body))).json();
  }

  async delete(url) {
    await this.#send('DELETE', url);
  }

  /** Saves a file. A plain link could not carry the token. */
  async download(url, fileName) {
    save(await (await this.#read(url)).blob(), fileName);
  }

  /** Sends a file through XMLHttpRequest, since fetch does not tell how far an upload has got. */
  upload(url, file, onProgress) {
    return withToken((headers) => new Promise((resolve, reject) => {
      const request = new XMLHttpRequest();
      this.#signal.throwIfAborted();
      request.open('PUT', `/v1${url}`);
      Object.entries({...headers, 'Content-Type': 'application/octet-stream'})
        .forEach(([name, value]) => request.setRequestHeader(name, value));
      request.upload.onprogress = (event) => onProgress(event.loaded / event.total);
      request.onload = () => resolve(new Response(request.responseText, {
        status: request.status,
        headers: {'Content-Type': request.getResponseHeader('Content-Type')},
      }));
      request.onerror = () => reject(new Problem('The connection broke during the upload.'));
      request.onabort = () => reject(this.#signal.reason);
      this.#signal.addEventListener('abort', () => request.abort());
      request.send(file);
    })).then((response) => response.json());
  }

  /** A read changes nothing, so it is tried until the service is back. */
  async #read(url) {
    let isWaiting = false;
    try {
      for (;;) {
        try {
          return await this.#send('GET', url);
        } catch (failure) {
          if (!(failure instanceof Problem) || !failure.isUnanswered) {
            throw failure;
          }
        }
        countWaiting(isWaiting ? 0 : 1);
        isWaiting = true;
        noteOutage();
        await sleep(RETRY_MILLIS, this.#signal);
      }
    } finally {
      countWaiting(isWaiting ? -1 : 0);
    }
  }

  #send(method, url, body) {
    const type = body ? {'Content-Type': 'application/json'} : {};
    return withToken((headers) =>
      fetch(`/v1${url}`, {method, body, headers: {...headers, ...type}, signal: this.#signal})
        .catch(() => {
          this.#signal.throwIfAborted();
          throw new Problem('The service does not answer.');
        }));
  }
}

/** The banner stays until the last read that met the outage is through. */
function countWaiting(change) {
  waitingReads += change;
  document.getElementById('offline').hidden = waitingReads === 0;
}

async function withToken(send) {
  for (;;) {
    const sent = authorization();
    const response = await send(sent === null ? {} : {Authorization: sent});
    if (response.ok) {
      return response;
    }
    if (response.status !== 401 || !(await askForToken(sent))) {
      throw await problemOf(response);
    }
  }
}

async function problemOf(response) {
  const {status} = response;
  if (!response.headers.get('Content-Type')?.startsWith('application/problem+json')) {
    // A proxy in front of the service has its own error pages.
    return new Problem(`The answer was HTTP ${status}.`, {status});
  }
  const problem = await response.json();
  return new Problem(problem.detail, problem);
}
