// What the pages of runs, sweeps and checks share: a status, a label, progress and cancelling.

import {path} from '../shell/api.js';
import {h, refresh} from '../shell/dom.js';
import {words} from '../shell/format.js';
import {poll} from '../shell/polling.js';
import {go} from '../shell/router.js';
import {badge, button, deleteButton, notice, pageHead, toast, warnings} from './basics.js';
import {field} from './field.js';

const LIVE_MILLIS = 300;

export const LABEL_FIELD = field('label', 'Label', 'text', 'none', {wide: true, hint: 'To know it by in lists'});

export const isActive = (job) => job.status === 'queued' || job.status === 'running';

/** The end of an id is its random part. */
export const shortId = (job) => job.id.slice(-8);

/** `kind` is `runs`, `sweeps` or `checks`, in the API and in the page's URLs alike. */
export const jobPath = (kind, job) => path`/${kind}/${job.id}`;

export const jobLink = (kind, job) =>
  h('a', {href: `#${jobPath(kind, job)}`, class: job.label ? 'user-text' : 'mono'}, job.label ?? shortId(job));

export const statusBadge = (job) => badge(job.status);

/** A job's request as the user gave it. A seed too large for JavaScript's numbers stays as its digits. */
export async function givenRequest(api, kind, id) {
  const isRounded = (value) => Number.isInteger(value) && !Number.isSafeInteger(value);
  return JSON.parse(await api.text(path`/${kind}/${id}/request`), (_, value, {source}) => (isRounded(value) ? source : value));
}

/** Gives `draw` the job as it is, and again until it has ended. */
export function followJob({api, signal}, kind, first, draw) {
  let job = null;
  return poll(signal, async () => {
    job = job === null ? first : await api.get(jobPath(kind, first));
    await draw(job);
    return isActive(job) ? LIVE_MILLIS : null;
  });
}

function progress(api, kind, job) {
  return h('div.progress',
    badge(job.status),
    h('progress', {value: job.progress, 'aria-label': 'Progress'}),
    h('span.figure', `${Math.floor(job.progress * 100)}%`),
    button('Cancel', () => api.post(`${jobPath(kind, job)}/cancel`), {'data-job': job.id}));
}

/** Shows the progress of a job while it is active, and keeps the button, which a click may be halfway through. */
export function showProgress(element, api, kind, job) {
  const fresh = isActive(job) && progress(api, kind, job);
  const cancel = element.querySelector('[data-job]');
  if (fresh && cancel?.dataset.job === job.id) {
    const parts = [...cancel.parentElement.children];
    [...fresh.children].slice(0, -1).forEach((part, i) => parts[i].replaceWith(part));
  } else {
    refresh(element, fresh);
  }
}

/** For a view that is built around a job's result: shows its progress, and begins again at its end. */
export function awaitJob(context, kind, first) {
  const content = h('div');
  const follow = () => followJob(context, kind, first, (job) => showProgress(content, context.api, kind, job)).then(context.reload);
  return {content, follow};
}

export function jobError({error}) {
  return error && notice('bad', h('strong', `${words(error.kind)}: `), error.message);
}

function labelEditor({lastingApi}, kind, job) {
  // Following a link also ends the edit, so the change has to outlast the view.
  const onchange = ({target}) => lastingApi.patch(jobPath(kind, job), {label: target.value}).catch(toast);
  return h('input.label', {'aria-label': 'Label', placeholder: 'Add a label', maxlength: 200, value: job.label, onchange});
}

/**
 * A job's heading and messages. `follow` keeps them and the view's `draw` current until it ends.
 * `outcome` gives the badge of a job that has ended.
 */
export function jobFrame(context, kind, first, {title, summary, actions = [], outcome = statusBadge}) {
  const {api} = context;
  const status = h('span', {role: 'status'});
  const bar = h('div');
  const messages = h('div.stack.tight');
  const remove = deleteButton(`this ${kind.slice(0, -1)} and its results`, async () => {
    await api.delete(jobPath(kind, first));
    go(`/${kind}`);
  });

  function update(job) {
    refresh(status, !isActive(job) && outcome(job));
    remove.hidden = isActive(job);
    showProgress(bar, api, kind, job);
    refresh(messages, jobError(job), warnings([...job.warnings, ...(job.result?.warnings ?? [])]));
  }

  update(first);
  return {
    elements: [
      pageHead([title, h('span.id', shortId(first))], [status, summary, labelEditor(context, kind, first)], actions, remove),
      bar,
      messages,
    ],
    follow: (draw) => followJob(context, kind, first, async (job) => {
      await draw(job);
      update(job);
    }),
  };
}
