// Uploads traces and heap dumps, and lists them.

import {path, Problem} from '../shell/api.js';
import {fill, h} from '../shell/dom.js';
import {bytes, moment, plural, words} from '../shell/format.js';
import {deleteButton, notice, pageHead, warnings, whileBusy} from '../widgets/basics.js';
import {curlBox, uploadCommand} from '../widgets/curl.js';
import {field, Field} from '../widgets/field.js';
import {numberColumn, Table, textColumn} from '../widgets/table.js';

export async function inputsView({api, show}) {
  const reload = async () => table.update(await api.all('/inputs'));
  const actions = ({name}) => h('div.actions.compact',
    h('a.button', {href: path`#/new-run?input=${name}`}, 'Run'),
    deleteButton(`the input ${name}`, () => api.delete(path`/inputs/${name}`).then(reload)));
  const table = new Table({
    label: 'Inputs',
    whenEmpty: 'Nothing has been uploaded.',
    columns: [
      textColumn('Name', (input) => input.name, (input) => h('span.user-text', input.name)),
      textColumn('Kind', (input) => words(input.kind) + (input.gzip ? ', gzip' : '')),
      numberColumn('File', (input) => input.bytes, bytes),
      numberColumn('Objects', (input) => input.objects),
      numberColumn('Object bytes', (input) => input.objectBytes, bytes),
      textColumn('Uploaded', (input) => input.createdAt, (input) => moment(input.createdAt)),
      {title: 'Actions', numeric: true, cell: actions},
    ],
  });
  await reload();
  show('Inputs',
    pageHead('Inputs', 'GarCoSim traces and HPROF heap dumps to use as workloads.'),
    uploadForm(api, reload),
    h('div.panel', table.element));
}

function uploadForm(api, onUploaded) {
  const file = new Field(field('file', 'File', 'file', undefined, {wide: true, hint: 'Plain or gzip'}));
  const name = new Field(field('name', 'Name', 'text', 'the file’s own', {wide: true}));
  const submit = h('button.primary', 'Upload');
  const outcome = h('div.stack', {role: 'status'});
  const curl = curlBox();
  const chosen = () => file.control.files[0];
  const url = () => path`/inputs/${name.value ?? chosen()?.name ?? 'FILE'}`;

  function reset() {
    file.error = name.error = null;
    curl.show(uploadCommand(url(), chosen()?.name ?? 'FILE'));
  }

  function showProgress(share) {
    fill(outcome, h('div.progress',
      h('progress', {value: share < 1 && share, 'aria-label': 'Upload'}),
      h('span.figure', share < 1 ? `${Math.floor(share * 100)}% of ${bytes(chosen().size)}` : 'Checking the file…')));
  }

  async function upload() {
    reset();
    try {
      if (!chosen()) {
        throw new Problem('Choose a file first.');
      }
      showProgress(0);
      const input = await api.upload(url(), chosen(), showProgress);
      await onUploaded();
      fill(outcome,
        notice('good', `Stored ${input.name}: a ${words(input.kind)} of ${plural(input.objects, 'object')}.`),
        warnings(input.warnings));
    } catch (problem) {
      fill(outcome);
      const culprit = problem.field === 'name' || problem.status === 409 ? name : file;
      culprit.error = problem.message;
      culprit.control.focus();
    }
  }

  reset();
  const onsubmit = (event) => {
    event.preventDefault();
    whileBusy(submit, upload);
  };
  return h('form.request', {oninput: reset, onsubmit},
    h('div.groups', h('fieldset', h('legend', 'Upload'), h('div.fields', file.element, name.element)), outcome),
    h('div.send', submit, curl.element));
}
