// The litmus editor, beside the library of protocols. With `?protocol=NAME/VERSION` it holds that file,
// and `?model=` chooses the model.

import {Problem} from '../shell/api.js';
import {h} from '../shell/dom.js';
import {remember} from '../shell/router.js';
import {badge, button, pageHead, panel, toneOf} from '../widgets/basics.js';
import {checkForm} from './check-form.js';

const VERSIONS = {broken: 'Broken', fixed: 'Fixed'};

const FIRST_TEST = `C publication
{}
P0 (atomic_int* header, atomic_int* slot) {
  atomic_store_explicit(header, 1, memory_order_relaxed);
  atomic_store_explicit(slot, 1, memory_order_relaxed);
}
P1 (atomic_int* header, atomic_int* slot) {
  int ref = atomic_load_explicit(slot, memory_order_acquire);
  int shape = atomic_load_explicit(header, memory_order_relaxed);
}
exists (1:ref=1 /\\ 1:shape=0)
`;

export async function newLitmusView({api, show, query}) {
  const protocols = await api.all('/checks/protocols');
  const [name, version] = query.get('protocol')?.split('/') ?? [];
  const source = name === undefined ? FIRST_TEST : protocols.find((protocol) => protocol.name === name)?.[version]?.source;
  if (source === undefined) {
    throw new Problem(`The library has no ${query.get('protocol')}.`);
  }
  const form = checkForm(api, {}, {model: query.get('model'), litmus: {source}});
  // Only the text changes, so that the model and the other choices stay.
  const load = (protocol, key) => {
    const editor = form.elements['litmus.source'];
    editor.value = protocol[key].source;
    editor.dispatchEvent(new Event('input', {bubbles: true}));
    editor.closest('.editor').scrollTo(0, 0);
    form.scrollIntoView({block: 'nearest'});
    remember({protocol: `${protocol.name}/${key}`, model: form.elements.model.value || null});
  };
  show('Litmus test',
    pageHead('Litmus test', 'A protocol of your own, cut down to a few accesses. The check lists every final state, and shows how a bad one comes about.'),
    h('div.with-form.halves',
      form,
      panel('Protocol library', 'from real collectors', protocols.map((protocol) => entry(protocol, protocol.name === name, load)))));
}

function entry(protocol, isOpen, load) {
  const {title, bug, url, description, fix} = protocol;
  const version = ([key, label]) => h('div.actions',
    button(label, () => load(protocol, key), {class: 'small', 'aria-label': `${label}: ${title}`}),
    Object.entries(protocol[key].verdicts).map(([model, verdict]) => badge(`${model} ${verdict}`, toneOf(verdict))));
  return h('details.protocol', {open: isOpen},
    h('summary', title),
    h('div.stack.tight',
      h('p', description, bug && [' ', h('a', {href: url, target: '_blank', rel: 'noreferrer'}, bug)]),
      h('p', h('strong', 'The fix: '), fix),
      Object.entries(VERSIONS).map(version)));
}
