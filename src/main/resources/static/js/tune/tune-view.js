// Tune my program: from a recording and a GC log to the best flags, in five steps on one page.

import {loadCatalog} from '../shell/catalog.js';
import {h} from '../shell/dom.js';
import {pageHead, panel, warnings} from '../widgets/basics.js';
import {loadChoices} from './choices.js';
import {filesStep, recordStep} from './file-steps.js';
import {flagsStep} from './flags-step.js';
import {replayStep} from './replay-step.js';
import {sampleButtons} from './sample.js';
import {sweepStep} from './sweep-step.js';

/**
 * A step's `make` gives its `content`, and may give `follow`, which keeps that current. It is made
 * once `isReady`, and until then shows its `promise`.
 */
const STEPS = [
  {title: 'Record your program', make: recordStep, shows: []},
  {title: 'Add the recording and the log', make: filesStep, shows: ['recording', 'log']},
  {
    title: 'Check the replay',
    make: replayStep,
    shows: ['run'],
    isReady: ({recording}) => recording,
    promise: 'This needs a recording. It is replayed with your present flags, and held against the log.',
  },
  {
    title: 'Try other settings',
    make: sweepStep,
    shows: ['goal'],
    isReady: ({run}) => run?.status === 'succeeded',
    promise: 'Choose a goal, and the replay runs under many settings.',
  },
  {
    title: 'Copy the best flags',
    make: flagsStep,
    shows: ['sweep'],
    isReady: ({sweep}) => sweep,
    promise: 'The winner, and what it should gain.',
  },
];

export async function tuneView(context) {
  const {api, query, show} = context;
  const [catalog, inputs] = await Promise.all([loadCatalog(api), api.all('/inputs')]);
  const choices = {...await loadChoices(api, query, inputs), catalog, inputs};
  const made = await Promise.all(STEPS.map(({make, isReady}) => (!isReady || isReady(choices) ? make(context, choices) : null)));
  const panels = STEPS.map(({title, promise}, i) =>
    panel(`${i + 1}. ${title}`, null, made[i] ? h('div.stack', made[i].content) : h('p.muted', promise)));
  show('Tune my program',
    pageHead('Tune my program', 'Record it once, and try any number of settings on the replay.', sampleButtons(context)),
    warnings(choices.gone.map((key) => `The ${key} ${query.get(key)} has been deleted.`)),
    h('div.stack.tuning', panels));
  // The user is brought to the step that shows their last choice.
  panels[STEPS.findLastIndex(({shows}) => shows.some((key) => choices[key]))]?.scrollIntoView();
  await Promise.all(made.map((step) => step?.follow?.()));
}
