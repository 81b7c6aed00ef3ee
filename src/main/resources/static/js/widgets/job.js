// What runs, sweeps and checks share: a status, progress, cancelling, and a list.

import {path} from '../shell/api.js';
import {h, refresh} from '../shell/dom.js';
import {moment, words} from '../shell/format.js';
import {poll} from '../shell/polling.js';
import {go} from '../shell/router.js';
import {badge, button, deleteButton, notice, pageHead, warnings} from './basics.js';
import {Table, textColumn} from './table.js';

const LIVE_MILLIS = 300;
const LIST_MILLIS = 2000;
const LIST_STEP = 50;

export const isActive = (job) => job.status === 'queued' || job.status === 'running';

/** The end of an id is its random part. */
export const shortId = (job) => job.id.slice(-8);

/** `kind` is `runs`, `sweeps` or `checks`, in the API and in the page's URLs alike. */
export const jobPath = (kind, job) => path`/${kind}/${job.id}`;

function progress(api, kind, job) {
  return h('div.progress',
    badge(job.status),
    h('progress', {value: job.progress, 'aria-label': 'Progress'}),
    h('span.figure', `${Math.floor(job.progress * 100)}%`),
    button('Cancel', () => api.post(`${jobPath(kind, job)}/cancel`), {'data-job': job.id}));
}

/** Redraws `progress` without replacing its button, which a click may be halfway through. */
export function showProgress(element, api, kind, job) {
  const fresh = progress(api, kind, job);
  const cancel = element.querySelector('[data-job]');
  if (cancel?.dataset.job === job.id) {
    const parts = [...cancel.parentElement.children];
    [...fresh.children].slice(0, -1).forEach((part, i) => parts[i].replaceWith(part));
  } else {
    refresh(element, fresh);
  }
}

/** A job's heading and messages. `follow` keeps them and the view's `draw` current until it ends. */
export function jobFrame({api, signal}, kind, first, {title, summary, actions = [], hasVerdict = false}) {
  const status = h('span', {role: 'status'});
  const bar = h('div');
  const messages = h('div.stack.tight');
  const remove = deleteButton(`this ${kind.slice(0, -1)} and its results`, async () => {
    await api.delete(jobPath(kind, first));
    go(`/${kind}`);
  });

  function update(job) {
    // "succeeded" beside "unsafe" would read as a contradiction.
    refresh(status, !isActive(job) && !(hasVerdict && job.status === 'succeeded') && badge(job.status));
    remove.hidden = isActive(job);
    if (isActive(job)) {
      showProgress(bar, api, kind, job);
    } else {
      refresh(bar);
    }
    refresh(messages,
      job.error && notice('bad', h('strong', `${words(job.error.kind)}: `), job.error.message),
      warnings([...job.warnings, ...(job.result?.warnings ?? [])]));
  }

  update(first);
  return {
    elements: [pageHead(title, [status, summary], actions, remove), bar, messages],
    follow(draw) {
      let job = null;
      return poll(signal, async () => {
        job = job === null ? first : await api.get(jobPath(kind, first));
        await draw(job);
        update(job);
        return isActive(job) ? LIVE_MILLIS : null;
      });
    },
  };
}

export function jobColumns(kind, columns) {
  return [
    {title: 'Id', cell: (job) => h('a.mono', {href: `#${jobPath(kind, job)}`}, shortId(job))},
    textColumn('Status', (job) => job.status, (job) => badge(job.status)),
    ...columns,
    textColumn('Submitted', (job) => job.createdAt, (job) => moment(job.createdAt)),
  ];
}

/** The page that lists one kind of job, newest first. */
export async function jobList({api, signal, show, query}, kind, {title, summary, actions, columns}) {
  const table = new Table({
    label: title,
    columns: jobColumns(kind, columns),
    whenEmpty: ['None yet. Start one, or try an ', h('a', {href: '#/'}, 'example'), '.'],
    step: Infinity,
  });
  const after = query.has('after') ? path`&after=${query.get('after')}` : '';
  const older = h('div.actions');
  const load = async () => {
    const page = await api.get(`/${kind}?limit=${LIST_STEP}${after}`);
    table.update(page.items);
    refresh(older,
      after !== '' && h('a.button', {href: `#/${kind}`}, 'Newest'),
      page.next !== null && h('a.button', {href: path`#/${kind}?after=${page.next}`}, 'Older'));
  };
  await load();
  show(title, pageHead(title, summary, actions), h('div.panel', table.element), older);
  await poll(signal, () => load().then(() => LIST_MILLIS));
}
