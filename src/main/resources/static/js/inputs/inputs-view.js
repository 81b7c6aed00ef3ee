// Uploads files, and lists them.

import {path, Problem} from '../shell/api.js';
import {loadCatalog} from '../shell/catalog.js';
import {fill, h} from '../shell/dom.js';
import {bytes, moment} from '../shell/format.js';
import {keepCurrent} from '../shell/polling.js';
import {notice, pageHead, warnings, whileBusy} from '../widgets/basics.js';
import {curlBox, uploadCommand} from '../widgets/curl.js';
import {field, Field} from '../widgets/field.js';
import {numberColumn, Table, textColumn} from '../widgets/table.js';
import {deleteInputButton, kindOf, runInputLink, summaryOf} from './input-view.js';
import {inputLink, storedName, upload} from './uploads.js';

export async function inputsView(context) {
  const {api, signal, show} = context;
  const catalog = await loadCatalog(api);
  const load = async () => table.update(await api.all('/inputs'));
  const table = new Table({
    label: 'Inputs',
    whenEmpty: 'Nothing has been uploaded.',
    columns: [
      {...textColumn('Name', (input) => input.name, inputLink), isLead: true},
      textColumn('Kind', (input) => kindOf(input) + (input.gzip ? ', gzip' : '')),
      numberColumn('File', (input) => input.bytes, bytes),
      {title: 'Holds', cell: (input) => h('span.user-text', summaryOf(input))},
      textColumn('Uploaded', (input) => input.createdAt, (input) => moment(input.createdAt)),
      {
        title: 'Actions',
        isLead: true,
        numeric: true,
        cell: (input) => h('div.actions.compact', runInputLink(catalog, input), deleteInputButton(api, input, load)),
      },
    ],
  });
  await keepCurrent(signal, load, () => show('Inputs',
    pageHead('Inputs', 'Recordings, GC logs, HPROF heap dumps and GarCoSim traces.'),
    uploadForm(signal, load),
    h('div.panel', table.element)));
}

function uploadForm(signal, onUploaded) {
  const file = new Field(field('file', 'File', 'file', undefined, {wide: true, hint: 'Plain or gzip'}));
  const name = new Field(field('name', 'Name', 'text', 'the file’s own', {wide: true}));
  const submit = h('button.primary', 'Upload');
  const outcome = h('div.stack.tight', {role: 'status'});
  const curl = curlBox();
  const chosen = () => file.control.files[0];

  function reset() {
    [file, name].forEach((member) => member.clearError());
    const fileName = chosen()?.name ?? 'FILE';
    name.describe(chosen() && {fallback: storedName(fileName)});
    curl.show(uploadCommand(path`/inputs/${name.value ?? storedName(fileName)}`, fileName));
  }

  async function send() {
    reset();
    fill(outcome);
    try {
      if (!chosen()) {
        throw new Problem('Choose a file first.');
      }
      const input = await upload(signal, chosen(), name.value);
      await onUploaded();
      fill(outcome,
        notice('good', 'Stored ', h('a', {href: path`#/inputs/${input.name}`}, input.name), `: ${summaryOf(input)}.`),
        warnings(input.warnings));
    } catch (problem) {
      if (!(problem instanceof Problem)) {
        throw problem;
      }
      (problem.field === 'name' || problem.status === 409 ? name : file).blame(problem);
    }
  }

  reset();
  const onsubmit = (event) => {
    event.preventDefault();
    whileBusy(submit, send);
  };
  return h('form.request', {oninput: reset, onsubmit},
    h('div.groups', h('fieldset', h('legend', 'Upload'), h('div.fields', file.element, name.element)), outcome),
    h('div.send', submit, curl.element));
}
