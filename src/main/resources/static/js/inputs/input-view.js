// One uploaded file. Each kind that has more to show than a count has its own module.

import {path} from '../shell/api.js';
import {loadCatalog, workloadFor} from '../shell/catalog.js';
import {h} from '../shell/dom.js';
import {bytes, count, moment, plural, words} from '../shell/format.js';
import {go} from '../shell/router.js';
import {chips, deleteButton, pageHead, tiles, warnings} from '../widgets/basics.js';
import {GC_LOG} from './gc-log.js';
import {RECORDING} from './recording.js';

/** How to present a kind: its `summary` in a line, its page's `content`, and its `noun` and key in the tuning page's URL. */
const PLAIN = {
  summary: ({objects, objectBytes}) => plural(objects, 'object') + (objectBytes ? ` of ${bytes(objectBytes)}` : ''),
  content: (_, input) => tiles([
    ['Objects', count(input.objects)],
    input.lines && ['Lines', count(input.lines)],
    input.objectBytes && ['Their size', bytes(input.objectBytes), `${bytes(input.compactObjectBytes)} with compact headers`],
    ['Uncompressed', bytes(input.uncompressedBytes)],
  ]),
};

export const presentationOf = (input) => [RECORDING, GC_LOG].find(({kind}) => kind === input.kind) ?? PLAIN;

export const kindOf = (input) => presentationOf(input).noun ?? words(input.kind);

export const summaryOf = (input) => presentationOf(input).summary(input);

export const runInputLink = (catalog, input) => workloadFor(catalog, input) && h('a.button', {href: path`#/new-run?input=${input.name}`}, 'Run');

export const deleteInputButton = (api, {name}, done) => deleteButton(`the input ${name}`, () => api.delete(path`/inputs/${name}`).then(done));

export async function inputView(context) {
  const {api, id, show} = context;
  const [input, catalog] = await Promise.all([api.get(path`/inputs/${id}`), loadCatalog(api)]);
  const {content, tuneKey} = presentationOf(input);
  show(input.name,
    pageHead(input.name, chips([kindOf(input), input.jdk && `JDK ${input.jdk}`, bytes(input.bytes), moment(input.createdAt)]),
      tuneKey && h('a.button.primary', {href: path`#/tune?${tuneKey}=${input.name}`}, 'Tune with it'),
      runInputLink(catalog, input),
      deleteInputButton(api, input, () => go('/inputs'))),
    h('div.stack.tight', warnings(input.warnings)),
    await content(context, input));
}
