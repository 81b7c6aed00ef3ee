// Shows the view that the URL's fragment names: #/section, or #/section/id, with a query.

import {button, notice} from '../widgets/basics.js';
import {Api} from './api.js';
import {fill, h} from './dom.js';

/**
 * What a view is given. A view is an async function that calls `show`, and may then go on updating
 * what it showed until `signal` ends it.
 *
 * @typedef {object} Context
 * @property {string} id the second part of the path
 * @property {URLSearchParams} query
 * @property {AbortSignal} signal
 * @property {Api} api
 * @property {Api} lastingApi whose requests go on when the user leaves
 * @property {() => void} reload begins the view again, for when what it shows has been replaced
 * @property {(title: string, ...content) => void} show
 */

export function startRouter(main, views) {
  const lastingApi = new Api(new AbortController().signal);
  let leaving = null;
  const navigate = async (isArrival) => {
    leaving?.abort();
    leaving = new AbortController();
    const {signal} = leaving;
    const [, section, id, query] = /^#?\/?([^/?]*)\/?([^?]*)\??(.*)$/s.exec(location.hash);
    const show = (title, ...content) => {
      signal.throwIfAborted();
      document.title = title === '' ? 'HeapLab' : `${title} · HeapLab`;
      fill(main, content);
      main.inert = false;
      if (isArrival) {
        scrollTo(0, 0);
        main.focus({preventScroll: true});
      }
    };
    const reload = () => void navigate(false);
    markSection(section);
    // The old view's controls are dead from here on.
    main.inert = true;
    try {
      const route = id === '' ? section : `${section}/*`;
      if (!Object.hasOwn(views, route)) {
        throw new Error('There is no such page.');
      }
      const api = new Api(signal);
      await views[route]({id: decodeURIComponent(id), query: new URLSearchParams(query), signal, api, lastingApi, show, reload});
    } catch (failure) {
      if (!signal.aborted) {
        showFailure(failure, show, reload);
        leaving.abort();
      }
    }
  };
  addEventListener('hashchange', () => navigate(true));
  navigate(false);
}

function showFailure(failure, show, retry) {
  const title = failure.status === 404 ? 'Not found' : 'This cannot be shown';
  show(title, h('div.dead-end.stack',
    h('h1', title),
    notice('bad', failure.message),
    failure.status === 404 && h('p.muted', 'It may have been deleted. Heaps made by the examples expire when idle.'),
    h('div.actions', button('Try again', retry), h('a.button', {href: '#/'}, 'See the examples'))));
}

function markSection(section) {
  const current = `#/${section.replace('litmus', 'check').replace('compare', 'runs').replace(/^new-(.*)/, '$1s')}`;
  for (const link of document.querySelectorAll('nav a')) {
    link.ariaCurrent = link.hash === current ? 'page' : null;
  }
}

export function go(route) {
  location.hash = route;
}

/** Records a view's state in its URL, without a step in the history. */
export function remember(state) {
  history.replaceState(history.state, '', withQuery(location.hash.split('?')[0], state));
}

/** A route with a query, from which whatever is null or undefined is left out. */
export function withQuery(route, state) {
  const query = String(new URLSearchParams(Object.entries(state).filter(([, value]) => (value ?? null) !== null)));
  return route + (query && `?${query}`);
}
