// The stepper: the user is both the mutator and the collector of a few objects.

import {HeapWatch, IDLE_MILLIS, onHeap} from '../heaps/heap-watch.js';
import {path, Problem} from '../shell/api.js';
import {fill, h} from '../shell/dom.js';
import {moment, seconds} from '../shell/format.js';
import {poll} from '../shell/polling.js';
import {button, notice, pageHead, panel, warnings} from '../widgets/basics.js';
import {stateLabel, STATES} from '../widgets/cell-states.js';
import {graph} from './graph.js';
import {Lesson, SLOTS} from './lesson.js';
import {leftoverGrey, narrate} from './narration.js';

const LAST_HEAP = 'heaplab.stepper';

const FOREIGN = 'This heap now holds objects that the stepper did not make. Start over.';
const FORGOTTEN = 'A run of this heap has been deleted, and with it the names of some objects. Start over.';

const TOUR = [
  ['Start marking', ', then ', 'Mark one', '. Now A is black, and B is grey.'],
  ['Store', ' A.1 = D, and then B.1 = null. The only way to D now lies behind the marker, but the barrier has made A grey again.'],
  ['Mark one', ' until the marker has nothing left. The marker scans A again, and finds D. Without the barrier, D would stay white and be freed.'],
  ['Finish', '. The sweep frees F.'],
];

/** Goes on with this tab's last heap if it is still there. */
export async function stepperEntry({api}) {
  const last = (await api.all('/heaps')).find((heap) => heap.name === sessionStorage.getItem(LAST_HEAP) && !heap.resetAt);
  enter(last?.name ?? await Lesson.create(api));
}

function enter(name) {
  sessionStorage.setItem(LAST_HEAP, name);
  location.replace(path`#/stepper/${name}`);
}

export const stepperView = (context) => onHeap(context, lessonView, [
  h('p.muted', 'The stepper’s heap expires when no visible tab has shown it for a while, and its objects go with it.'),
  h('div.actions', h('a.button.primary', {href: '#/stepper'}, 'Start over')),
]);

async function lessonView(context, heap) {
  const {api, signal, show} = context;
  const {name} = heap;
  const lesson = new Lesson(api, heap);
  const watch = new HeapWatch(context, heap);
  await watch.look();
  await lesson.load();

  const picture = h('div.scroll');
  const phase = h('span');
  const trouble = h('div.stack.tight', {role: 'alert'});
  const latest = h('div.narration', {role: 'status'});
  const history = h('ol.history', {reversed: true});
  const choice = (label) => h('select.mono', {'aria-label': label, onchange: () => enable()});
  const [holder, slot, value, root] = ['Object', 'Slot', 'Value', 'Root'].map(choice);
  const kind = choice('Kind of cycle');
  offer(slot, SLOTS.map(String));
  offer(kind, ['full', 'young']);

  // Steps are taken in the order of the clicks, each judged on the state that the last one left.
  let queue = Promise.resolve();
  const inTurn = (task) => (queue = queue.then(task, task));
  const catchUp = async () => {
    const before = new Map(lesson.objects.map((object) => [object.name, object.state]));
    if (await watch.look()) {
      await lesson.load();
      draw(lesson.objects.filter((object) => before.get(object.name) !== object.state).map((object) => object.name));
    }
  };
  const actions = [];
  const action = (label, applies, step, attributes) => {
    const isAllowed = () => !lesson.isSpoilt && applies();
    const take = async () => {
      if (isAllowed()) {
        const stepsBefore = lesson.runs.length;
        const problem = await step().catch((failure) => (failure instanceof Problem ? failure : Promise.reject(failure)));
        await catchUp();
        if (problem && !problem.isUnanswered) {
          fill(trouble, notice('bad', `That step was refused: ${problem.message}`));
        } else if (problem && lesson.runs.length === stepsBefore) {
          fill(trouble, notice('warn', 'The service did not answer, and that step has not happened. Try it again.'));
        }
      }
    };
    const element = button(label, () => inTurn(take), attributes);
    actions.push({element, isAllowed});
    return element;
  };
  const isIdle = () => !lesson.isMarking;
  const isMarking = () => lesson.isMarking;
  const toggleRoot = action('', () => root.value !== '', () => lesson.toggleRoot(root.value));
  const controls = h('div.step-controls',
    h('h3', 'Collector'),
    h('div.toolbar',
      kind,
      h('div.segments',
        action('Start marking', isIdle, () => lesson.perform({op: 'start_marking', kind: kind.value})),
        action('Mark one', isMarking, () => lesson.perform({op: 'mark_step'})),
        action('Finish', isMarking, () => lesson.perform({op: 'finish_marking'}))),
      action('Collect at once', isIdle, () => lesson.perform({op: 'collect', kind: kind.value}))),
    h('h3', 'Mutator'),
    h('div.toolbar',
      h('div.keyed', holder, '.', slot, '=', value,
        action('Store', () => holder.value !== '', () =>
          lesson.store(holder.value, Number(slot.value), value.value === 'null' ? null : value.value))),
      h('div.keyed', root, toggleRoot),
      action('Allocate', () => lesson.freeName !== undefined, () => lesson.allocate())));

  function enable() {
    toggleRoot.textContent = lesson.roots.includes(root.value) ? 'Drop root' : 'Make root';
    actions.forEach(({element, isAllowed}) => (element.ariaDisabled = !isAllowed()));
  }

  function draw(changed) {
    const reachable = [...lesson.routes().keys()].toSorted();
    offer(holder, reachable);
    offer(value, [...reachable, 'null']);
    offer(root, reachable);
    fill(picture, graph(lesson, changed));
    fill(phase, lesson.isMarking ? 'marking' : 'between cycles');
    const last = lesson.runs.at(-1);
    fill(latest, last ? [narrate(last), leftoverGrey(last, lesson.objects)] : 'The heap is empty. Allocate, or start over.');
    fill(trouble, lesson.isSpoilt && notice('bad', lesson.hasForeignRuns ? FOREIGN : FORGOTTEN));
    fill(history, lesson.runs.toReversed().map((run) => h('li', narrate(run))));
    enable();
  }

  const startOver = async () => {
    const fresh = await Lesson.create(api);
    // A heap that came by a link may still be in use by whoever sent it.
    if (sessionStorage.getItem(LAST_HEAP) === name) {
      await api.delete(path`/heaps/${name}`).catch((problem) => problem.status === 404 || Promise.reject(problem));
    }
    enter(fresh);
  };
  draw([]);
  show('Stepper',
    pageHead('Stepper', [
      'You are both the program and the collector, on a real concurrent heap with the cell-state barrier.',
      heap.idleTtlSeconds && ` It expires after ${seconds(heap.idleTtlSeconds)} out of sight.`,
    ],
      h('a.button', {href: path`#/heaps/${name}?bin=8&at=0`}, 'See it in memory'),
      button('Start over', startOver)),
    warnings(heap.resetAt ? [`A restart emptied this heap on ${moment(heap.resetAt)}.`] : []),
    trouble,
    h('div.with-sidebar.roomy',
      h('div.stack', panel('Object graph', phase, controls, picture, latest), panel('History', null, history)),
      h('div.stack',
        panel('Try to hide an object', null,
          h('ol.steps', TOUR.map((parts) => h('li', parts.map((part, i) => (i % 2 === 0 ? h('strong', part) : part)))))),
        panel('The five states', null,
          h('dl.glossary', STATES.map((state) => [h('dt', stateLabel(state.name)), h('dd', state.meaning)]))))));
  await poll(signal, () => inTurn(catchUp).then(() => IDLE_MILLIS));
}

/** Sets a select's options, keeping its choice if that is still among them. */
function offer(select, options) {
  const chosen = select.value;
  fill(select, options.map((value) => h('option', {value, selected: value === chosen}, value)));
}
