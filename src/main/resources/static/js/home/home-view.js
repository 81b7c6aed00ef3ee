// The first page: the way into tuning, and examples that are each one click from a result.

import {h, s} from '../shell/dom.js';
import {go} from '../shell/router.js';
import {sampleButton} from '../tune/sample.js';
import {button} from '../widgets/basics.js';
import {EXAMPLES} from './examples.js';

const FORMS = [['heap', '#/new-heap'], ['run', '#/new-run'], ['sweep', '#/new-sweep'], ['check', '#/new-check'], ['litmus test', '#/new-litmus']];

export function homeView(context) {
  const {api, show} = context;
  const card = ({kind, title, text, sketch: [faint, bold], dashed, start}) => h('li', button([
    s('svg.sketch', {class: dashed && 'dashed', viewBox: '0 0 120 44', 'aria-hidden': 'true'}, s('path', {d: faint}), s('path.bold', {d: bold})),
    h('span.kind', kind),
    h('strong', title),
    h('span.muted', text),
  ], async () => go(await start(api)), {class: 'example'}));
  show('',
    h('header.hero',
      h('h1', 'A garbage-collector laboratory'),
      h('p', 'Real collectors on real memory. See what a heap does, which setting is best, and whether a barrier is correct.')),
    h('section.feature', {'aria-label': 'Tune my program'},
      h('div',
        h('h2', 'Tune my program'),
        h('p', 'Record a Java program once, add its GC log, choose a goal, and copy the best flags.')),
      h('div.actions', h('a.button.primary', {href: '#/tune'}, 'Start with my program'), sampleButton(context))),
    h('ul.examples', {'aria-label': 'Examples'}, EXAMPLES.map(card)),
    h('div.actions',
      h('span.muted', 'Or start your own:'),
      FORMS.map(([noun, href]) => h('a.button', {href}, `New ${noun}`)),
      h('a.button', {href: '#/inputs'}, 'Upload a file')));
}
