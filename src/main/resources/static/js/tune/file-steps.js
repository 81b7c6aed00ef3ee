// The first two steps of tuning: making a recording and a log, and handing them over.

import {GC_LOG} from '../inputs/gc-log.js';
import {presentationOf, summaryOf} from '../inputs/input-view.js';
import {RECORDING} from '../inputs/recording.js';
import {upload} from '../inputs/uploads.js';
import {path} from '../shell/api.js';
import {fill, h} from '../shell/dom.js';
import {words} from '../shell/format.js';
import {go} from '../shell/router.js';
import {button, notice, snippet, warnings} from '../widgets/basics.js';
import {inputField} from '../widgets/described-field.js';
import {Field} from '../widgets/field.js';
import {tuneRoute} from './choices.js';

const WANTED = 'Tuning takes the file that the recorder wrote, and a log of Serial or G1 from -Xlog:gc*. Step 1 has both commands.';

/** One of two files may be refused, and the other then leads to the next view, which has to say so. */
const refusals = [];

export function recordStep({api}) {
  return {
    content: [
      h('div.actions',
        button('Download the recorder', () => api.download('/recorder', 'heaplab-recorder.jar')),
        h('span.muted', 'Your program must run on JDK 22 or later. Record a load test, not production.')),
      h('div.columns',
        snippet('Record it', 'java -jar heaplab-recorder.jar -o app.recording -- java -Xmx2g -jar app.jar'),
        snippet('Run the same load without the recorder, for a log', "java -Xmx2g '-Xlog:gc*:file=gc.log' -jar app.jar")),
    ],
  };
}

export function filesStep({signal}, {recording, log, inputs}) {
  const problems = h('div.stack.tight', {role: 'alert'});
  const choose = (chosen) => go(tuneRoute({recording, log, ...chosen}));

  async function take(files) {
    fill(problems);
    const chosen = {};
    await Promise.all(files.map(async (file) => {
      try {
        const input = await upload(signal, file);
        const {noun, tuneKey} = presentationOf(input);
        if (tuneKey === undefined) {
          throw new Error(`It is of the kind “${words(input.kind)}”, and is now under Inputs.`);
        }
        if (tuneKey in chosen) {
          throw new Error(`${chosen[tuneKey].name} is a ${noun} too, and was chosen. This one is stored, and in the list below.`);
        }
        chosen[tuneKey] = input;
      } catch (failure) {
        if (failure.name !== 'AbortError') {
          refusals.push(`${file.name}: ${failure.message}`);
        }
      }
    }));
    if (signal.aborted) {
      refusals.length = 0;
    } else if (tuneRoute({recording, log, ...chosen}) === tuneRoute({recording, log})) {
      showRefusals();
    } else {
      choose(chosen);
    }
  }

  const showRefusals = () => fill(problems, refusals.length > 0 && [refusals.splice(0).map((text) => notice('bad', text)), h('p.muted', WANTED)]);
  showRefusals();

  const picker = (label, {kind, noun, tuneKey}, input, hint) => {
    const member = new Field(inputField(tuneKey, label, 'none', inputs, [kind], hint));
    member.text = input?.name ?? '';
    member.control.addEventListener('change', () => choose({[tuneKey]: inputs.find(({name}) => name === member.value)}));
    return h('div.stack.tight',
      member.element,
      input && [h('p', `${summaryOf(input)}. `, h('a', {href: path`#/inputs/${input.name}`}, `See the ${noun}`)), warnings(input.warnings)]);
  };
  return {
    content: [
      dropZone(take),
      problems,
      h('div.columns',
        picker('Recording', RECORDING, recording, null),
        picker('GC log', GC_LOG, log, !log && 'You can go on without one. Then nothing checks the replay, and there are counts but no pause times.')),
    ],
  };
}

function dropZone(take) {
  const input = h('input', {type: 'file', multiple: true, onchange: () => take([...input.files]).then(() => (input.value = ''))});
  const hover = (isOver) => (event) => {
    event.preventDefault();
    zone.classList.toggle('over', isOver);
  };
  const ondrop = (event) => {
    hover(false)(event);
    take([...event.dataTransfer.files]);
  };
  const zone = h('label.drop', {ondragover: hover(true), ondragleave: hover(false), ondrop},
    input, h('strong', 'Drop a recording and a GC log here'), h('span.muted', 'or choose them. Plain or gzip.'));
  return zone;
}
