// The request for a tuning. What a goal means, and which settings are tried, is the service's to say.

import {FLAGS_FIELD} from '../heaps/heap-fields.js';
import {Problem} from '../shell/api.js';
import {go, withQuery} from '../shell/router.js';
import {field} from '../widgets/field.js';
import {requestForm} from '../widgets/form.js';

/** @import {Api} from '../shell/api.js' */
/** @import {FileChoice} from './file-choice.js' */

const SHOWN = 'as the files show';

const GROUPS = [
  {
    title: 'Goal',
    fields: [
      field('goal', 'Make least', 'select', 'pauses (default)', {
        options: ['pauses', 'latency', 'memory'],
        wide: true,
        hint: 'pauses: their total time. latency: the longest. memory: the maximum heap.',
      }),
      field('extraPausePercent', 'Extra pauses, in %', 'number', 5, {
        hint: 'Of the run time, for latency and memory',
      }),
      field('maxPauseMillis', 'Longest pause, in ms', 'number', 'any'),
    ],
  },
  {
    title: 'Present flags and machine',
    folded: true,
    fields: [
      {...FLAGS_FIELD, fallback: SHOWN, hint: 'Only if they differ from those of the recorded run'},
      field('machine.memory', 'Memory', 'size', SHOWN),
      field('machine.processors', 'Processors', 'number', SHOWN),
      field('jdk', 'JDK', 'number', SHOWN),
    ],
  },
];

/**
 * Shows a tuning that has been started.
 * @param {{id: string}} tuning
 */
export const showTuning = ({id}) => go(withQuery('/tune', {tuning: id}));

/**
 * @param {Api} api
 * @param {FileChoice} files
 * @param {object} initial the request of the tuning that is shown, without its files
 */
export function goalForm(api, files, initial) {
  const form = requestForm(api, {
    groups: GROUPS,
    initial,
    action: 'Find better flags',
    request(/** @type {object} */ values) {
      if (files.recording === undefined) {
        throw new Problem('Add a recording in step 2.');
      }
      return {
        url: '/tunings',
        body: {recording: files.recording, logs: [...files.logs], ...values},
      };
    },
    done: showTuning,
    blame: undefined,
    onEdit: undefined,
  });
  // The form's curl command names the files too.
  files.onChange = () => form.dispatchEvent(new Event('input'));
  return form;
}
