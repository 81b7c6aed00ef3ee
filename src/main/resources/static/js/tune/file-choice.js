// The recording and the logs of a tuning. Choosing them leaves the rest of the page as it is.

import {GC_LOG} from '../inputs/gc-log.js';
import {summaryOf} from '../inputs/input-view.js';
import {RECORDING} from '../inputs/recording.js';
import {inputLink, upload} from '../inputs/uploads.js';
import {fill, h} from '../shell/dom.js';
import {words} from '../shell/format.js';
import {notice, warnings} from '../widgets/basics.js';
import {plainTable, textColumn} from '../widgets/table.js';

/** @import {Context} from '../shell/router.js' */
/** @typedef {{name: string, kind: string, warnings: string[], simulated?: boolean}} Input */

export class FileChoice {
  /** @type {string | undefined} */
  recording;
  /** @type {Set<string>} */
  logs;
  /** Hears of each change. */
  onChange = () => {};

  #context;
  #inputs;
  #problems = h('div.stack.tight', {role: 'alert'});
  #lists = h('div.columns');
  #warnings = h('div.stack.tight');

  /**
   * @param {Context} context
   * @param {Input[]} inputs
   * @param {string | undefined} recording
   * @param {string[]} logs
   */
  constructor(context, inputs, recording, logs) {
    this.#context = context;
    this.#inputs = new Map(inputs.map((input) => [input.name, input]));
    const gone = [recording ?? [], logs].flat().filter((name) => !this.#inputs.has(name));
    this.recording = recording !== undefined && gone.includes(recording) ? undefined : recording;
    this.logs = new Set(logs.filter((name) => !gone.includes(name)));
    fill(this.#problems, warnings(gone.map((name) => `The file ${name} has been deleted.`)));
    this.element = h(
      'div.stack',
      dropZone((files) => this.#take(files)),
      this.#problems,
      this.#lists,
      this.#warnings,
    );
    this.#draw();
  }

  /** @param {File[]} files */
  async #take(files) {
    const outcomes = await Promise.allSettled(
      files.map((file) => upload(this.#context.signal, file)),
    );
    if (this.#context.signal.aborted) {
      return;
    }
    const refusals = outcomes.flatMap((outcome, i) => {
      if (outcome.status === 'rejected') {
        return outcome.reason.name === 'AbortError'
          ? []
          : [`${files[i].name}: ${outcome.reason.message}`];
      }
      const input = outcome.value;
      this.#inputs.set(input.name, input);
      return this.#choose(input, true)
        ? []
        : [
            `${input.name} is a ${words(input.kind)}, and is now under Inputs. Tuning takes the files of step 1.`,
          ];
    });
    fill(
      this.#problems,
      refusals.map((text) => notice('bad', text)),
    );
    this.#draw();
  }

  /**
   * Says whether the file is of a kind that a tuning takes.
   * @param {Input} input
   * @param {boolean} isChosen
   */
  #choose({name, kind}, isChosen) {
    if (kind === RECORDING.kind) {
      this.recording = name;
    } else if (kind === GC_LOG.kind) {
      this.logs[isChosen ? 'add' : 'delete'](name);
    } else {
      return false;
    }
    const query = new URLSearchParams(location.hash.split('?')[1]);
    ['recording', 'log'].forEach((key) => query.delete(key));
    if (this.recording !== undefined) {
      query.set('recording', this.recording);
    }
    this.logs.forEach((log) => query.append('log', log));
    history.replaceState(history.state, '', `#/tune?${query}`);
    this.#warn();
    this.onChange();
    return true;
  }

  #draw() {
    fill(
      this.#lists,
      this.#list('Recordings', RECORDING.kind, 'radio'),
      this.#list('GC logs', GC_LOG.kind, 'checkbox'),
    );
    this.#warn();
  }

  #warn() {
    const chosen = [...this.#inputs.values()].filter((input) => this.#isChosen(input));
    fill(
      this.#warnings,
      warnings(chosen.flatMap((input) => input.warnings.map((text) => `${input.name}: ${text}`))),
    );
  }

  /** @param {Input} input */
  #isChosen({name}) {
    return name === this.recording || this.logs.has(name);
  }

  /**
   * @param {string} title
   * @param {string} kind
   * @param {string} type of the control that chooses one
   */
  #list(title, kind, type) {
    const inputs = [...this.#inputs.values()].filter(
      (input) => input.kind === kind && (!input.simulated || this.#isChosen(input)),
    );
    /** @param {Input} input */
    const control = (input) =>
      h('input', {
        type,
        name: kind,
        'aria-label': input.name,
        checked: this.#isChosen(input),
        onchange: (/** @type {{target: HTMLInputElement}} */ event) =>
          this.#choose(input, event.target.checked),
      });
    const columns = [
      textColumn('Use', control),
      textColumn('Name', inputLink),
      textColumn('Holds', (/** @type {Input} */ input) => h('span.user-text', summaryOf(input))),
    ];
    return h(
      'div',
      h('h3', title),
      inputs.length > 0 ? plainTable(title, columns, inputs, undefined) : h('p.muted', 'None yet.'),
    );
  }
}

/** @param {(files: File[]) => Promise<void>} take */
function dropZone(take) {
  const input = h('input', {
    type: 'file',
    multiple: true,
    onchange: () => take([...input.files]).then(() => (input.value = '')),
  });
  /** @param {DragEvent} event */
  const ondrag = (event) => {
    event.preventDefault();
    zone.classList.toggle('over', event.type === 'dragover');
    if (event.type === 'drop') {
      take([...(event.dataTransfer?.files ?? [])]);
    }
  };
  const zone = h(
    'label.drop',
    {ondragover: ondrag, ondragleave: ondrag, ondrop: ondrag},
    input,
    h('strong', 'Drop a recording and GC logs here'),
    h('span.muted', 'or choose them. Plain or gzip.'),
  );
  return zone;
}
