// Tune my program: a view of /v1/tunings. The URL names the tuning, or the files chosen for one.

import {path} from '../shell/api.js';
import {h} from '../shell/dom.js';
import {moment} from '../shell/format.js';
import {withQuery} from '../shell/router.js';
import {button, notice, pageHead, panel, snippet} from '../widgets/basics.js';
import {awaitJob, givenRequest, isActive, shortId, statusBadge} from '../widgets/job.js';
import {plainTable, textColumn} from '../widgets/table.js';
import {answer} from './answer.js';
import {FileChoice} from './file-choice.js';
import {goalForm} from './goal-form.js';
import {sampleButton} from './sample.js';

/** @import {Context} from '../shell/router.js' */
/** @import {Tuning} from './answer.js' */

const RECENT = 10;

/** @param {Context} context */
export async function tuneView(context) {
  const {api, query, show} = context;
  const id = query.get('tuning');
  const [inputs, recent, tuning] = await Promise.all([
    api.all('/inputs'),
    api.get(`/tunings?limit=${RECENT}`),
    id && api.find(path`/tunings/${id}`),
  ]);
  const {
    recording,
    logs = [],
    ...choices
  } = tuning ? await givenRequest(api, 'tunings', tuning.id) : {};
  const files = new FileChoice(
    context,
    inputs,
    query.get('recording') ?? recording,
    query.has('log') ? query.getAll('log') : logs,
  );
  const waiting = tuning && isActive(tuning) ? awaitJob(context, 'tunings', tuning) : null;
  const outcome = panel(
    '4. Read the answer',
    null,
    h(
      'div.stack',
      tuning
        ? (waiting?.content ?? answer(context, tuning))
        : h('p.muted', 'The flags to paste, what they should gain, and how to confirm it.'),
    ),
  );
  show(
    'Tune my program',
    pageHead(
      'Tune my program',
      'Record it once, and its flags are searched on the replay.',
      sampleButton(context),
    ),
    id && !tuning && notice('warn', `The tuning ${id} has been deleted.`),
    h(
      'div.stack.tuning',
      panel('1. Record your program', null, h('div.stack', commands(context))),
      panel('2. Add the recording and the logs', null, files.element),
      panel('3. Choose a goal', null, goalForm(api, files, choices)),
      outcome,
      recent.items.length > 0 && panel('Recent tunings', null, recentTable(recent.items, id)),
    ),
  );
  if (tuning) {
    outcome.scrollIntoView();
  }
  await waiting?.follow();
}

/** @param {Context} context */
function commands({api}) {
  return [
    h(
      'div.actions',
      button('Download the recorder', () => api.download('/recorder', 'heaplab-recorder.jar')),
      h(
        'span.muted',
        'Use your own flags, the same in both commands. Record a load test, not production.',
      ),
    ),
    h(
      'div.columns',
      snippet(
        'Record it',
        'java -jar heaplab-recorder.jar -o app.recording -- java -Xmx2g -jar app.jar',
      ),
      snippet(
        'Run the same load without the recorder, for a log',
        "java -Xmx2g '-Xlog:gc*:file=gc.log' -jar app.jar",
      ),
    ),
    h(
      'p.muted',
      'Or do all of this on your own machine, with the advice tried on the JVM: ',
      h('code', 'java -jar heaplab.jar tune -- java -Xmx2g -jar app.jar'),
    ),
  ];
}

/**
 * @param {Tuning[]} tunings
 * @param {string | null} current
 */
function recentTable(tunings, current) {
  /** @type {Record<string, (tuning: Tuning) => unknown>} */
  const cells = {
    Name: (tuning) =>
      h(
        'a.user-text',
        {href: `#${withQuery('/tune', {tuning: tuning.id})}`},
        tuning.label ?? shortId(tuning),
      ),
    Recording: (tuning) => h('span.user-text', tuning.recording),
    Goal: (tuning) => tuning.goal,
    Verdict: (tuning) => tuning.result?.verdict ?? statusBadge(tuning),
    Submitted: (tuning) => moment(tuning.createdAt),
  };
  return plainTable(
    'Recent tunings',
    Object.entries(cells).map(([title, cell]) => textColumn(title, cell)),
    tunings,
    (/** @type {Tuning} */ tuning) => tuning.id === current && 'current',
  );
}
