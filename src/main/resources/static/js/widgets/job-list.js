// The page that lists one kind of job, newest first.

import {path} from '../shell/api.js';
import {h, refresh} from '../shell/dom.js';
import {moment} from '../shell/format.js';
import {keepCurrent} from '../shell/polling.js';
import {pageHead} from './basics.js';
import {jobLink, shortId, statusBadge} from './job.js';
import {distinguishing, showSettings} from './settings.js';
import {Table, textColumn} from './table.js';

const LIST_STEP = 50;

/** `outcome` gives a job's badge. */
export function jobColumns(kind, columns, outcome = statusBadge) {
  return [
    {...textColumn('Name', (job) => job.label ?? shortId(job), (job) => jobLink(kind, job)), isLead: true},
    {...textColumn('Status', (job) => outcome(job).textContent, outcome), isLead: true},
    ...columns,
    textColumn('Submitted', (job) => job.createdAt, (job) => moment(job.createdAt)),
  ];
}

/**
 * What tells each of the jobs from those that look like it. `settingsOf` gives a job's settings as a
 * map, and `looksOf` what the other columns say of it.
 */
export function differenceColumn(jobs, settingsOf, looksOf) {
  const settings = new Map(jobs.map((job) => [job, settingsOf(job)]));
  const alike = Map.groupBy(jobs, looksOf);
  const differences = (job) => distinguishing(settings.get(job), alike.get(looksOf(job)).map((rival) => settings.get(rival)));
  return {title: 'Differs in', cell: (job) => h('span.user-text', showSettings(differences(job)) || '–')};
}

/** `columns` gives the table's columns for a page of jobs, and `onPage` hears of each. */
export async function jobList({api, signal, show, query}, kind, {title, summary, actions, columns, onPage}) {
  const table = new Table({
    label: title,
    whenEmpty: ['None yet. Start one, or try an ', h('a', {href: '#/'}, 'example'), '.'],
    step: Infinity,
  });
  const after = query.has('after') ? path`&after=${query.get('after')}` : '';
  const older = h('div.actions');
  await keepCurrent(signal, async () => {
    const page = await api.get(`/${kind}?limit=${LIST_STEP}${after}`);
    onPage?.(page.items);
    table.update(page.items, columns(page.items));
    refresh(older,
      after !== '' && h('a.button', {href: `#/${kind}`}, 'Newest'),
      page.next !== null && h('a.button', {href: path`#/${kind}?after=${page.next}`}, 'Older'));
  }, () => show(title, pageHead(title, summary, actions), h('div.panel', table.element), older));
}
