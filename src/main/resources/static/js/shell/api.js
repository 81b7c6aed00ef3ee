// The client of /v1. Each view has its own, whose requests end when the user leaves the view.

import {h} from './dom.js';
import {sleep} from './polling.js';
import {askForToken, authorization} from './token.js';

const RETRY_MILLIS = 2000;
const LARGEST_PAGE = 10000;

/** A refusal. `field` is the path of the field at fault, if there is one. */
export class Problem extends Error {
  constructor(detail, {status, field} = {}) {
    super(detail);
    this.status = status;
    this.field = field;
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

  /** Every item of a list. `url` may have a query. */
  async all(url) {
    const first = `${url}${url.includes('?') ? '&' : '?'}limit=${LARGEST_PAGE}`;
    let page = await this.get(first);
    let items = page.items;
    while (page.next !== null) {
      page = await this.get(first + path`&after=${page.next}`);
      items = items.concat(page.items);
    }
    return items;
  }

  async post(url, body) {
    return (await this.#send('POST', url, body && JSON.stringify(body))).json();
  }

  async delete(url) {
    await this.#send('DELETE', url);
  }

  /** Saves a file. A plain link could not carry the token. */
  async download(url, fileName) {
    const href = URL.createObjectURL(await (await this.#read(url)).blob());
    h('a', {href, download: fileName}).click();
    URL.revokeObjectURL(href);
  }

  /** Sends a file through XMLHttpRequest, since fetch does not tell how far an upload has got. */
  upload(url, file, onProgress) {
    return withToken((headers) => new Promise((resolve, reject) => {
      const request = new XMLHttpRequest();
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
    const offline = document.getElementById('offline');
    try {
      for (;;) {
        try {
          return await this.#send('GET', url);
        } catch (failure) {
          if (!(failure instanceof Problem) || ![undefined, 502, 503].includes(failure.status)) {
            throw failure;
          }
        }
        offline.hidden = false;
        await sleep(RETRY_MILLIS, this.#signal);
      }
    } finally {
      offline.hidden = true;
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
  const {detail, field} = await response.json();
  return new Problem(detail, {status, field});
}
