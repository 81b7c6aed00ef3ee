// A run's workload and options, as form fields.

import {field} from '../widgets/field.js';

const DISTRIBUTIONS = ['fixed', 'uniform', 'exponential', 'lognormal'];

const SAMPLE_OPS = [
  {op: 'alloc', id: 'a', refs: 1},
  {op: 'collect', kind: 'full'},
  {op: 'alloc', id: 'b'},
  {op: 'store', object: 'a', slot: 0, value: 'b'},
  {op: 'inspect'},
];

function distribution(path, label, type, mean) {
  return [
    field(`${path}.type`, `${label} distribution`, 'select', type, {options: DISTRIBUTIONS}),
    field(`${path}.mean`, `${label} mean`, 'size', mean),
    field(`${path}.spread`, `${label} spread`, 'number', 0.5),
  ];
}

function inputField(inputs, kind) {
  const options = inputs.filter((input) => input.kind === kind).map((input) => input.name);
  return field('input', 'Input', 'select', undefined, {options, hint: 'Upload files under Inputs'});
}

function workloads(inputs) {
  return {
    gcbench: [
      field('stretchDepth', 'Stretch depth', 'number', 18),
      field('longLivedDepth', 'Long-lived depth', 'number', 16),
      field('arrayLength', 'Array length', 'number', 500000),
      field('minDepth', 'Min depth', 'number', 4),
      field('maxDepth', 'Max depth', 'number', 16),
    ],
    cache: [
      field('slots', 'Slots', 'number', 50000),
      field('steps', 'Steps', 'number', 3000000),
      field('payloadBytes', 'Payload bytes', 'size', 64),
      field('storeEvery', 'Store every', 'number', 1),
    ],
    queue: [
      field('capacity', 'Capacity', 'number', 20000),
      field('steps', 'Steps', 'number', 3000000),
      field('payloadBytes', 'Payload bytes', 'size', 32),
      field('unlink', 'Unlink removed links', 'checkbox'),
    ],
    shuffle: [field('objects', 'Objects', 'number', 2000), field('steps', 'Steps', 'number', 1000000)],
    synthetic: [
      field('allocateBytes', 'Bytes to allocate', 'size', '256m'),
      field('liveBytes', 'Long-lived bytes', 'size', '8m'),
      field('holderSlots', 'Slots per holder', 'number', 64),
      field('storesPerMiB', 'Stores per MiB', 'number', 100),
      field('locality', 'Locality', 'number', 0, {hint: 'From 0 to 1'}),
      ...distribution('size', 'Size', 'lognormal', 64),
      ...distribution('lifetime', 'Lifetime', 'exponential', '256k'),
    ],
    trace: [inputField(inputs, 'trace')],
    heap_dump: [
      inputField(inputs, 'heap_dump'),
      field('churn.allocateBytes', 'Churn: bytes to allocate', 'size', 'no churn'),
      field('churn.storesPerMiB', 'Churn: stores per MiB', 'number', 100),
      field('churn.locality', 'Churn: locality', 'number', 0, {hint: 'From 0 to 1'}),
    ],
    script: [field('ops', 'Operations', 'json', undefined, {sample: SAMPLE_OPS})],
  };
}

/** `inputs` are the uploaded files. Only a named heap has roots to keep. */
export function runGroups(inputs, hasRoots) {
  const byType = workloads(inputs);
  const parameters = Object.entries(byType).flatMap(([type, fields]) => fields.map((spec) => ({
    ...spec,
    path: `workload.${spec.path}`,
    when: (run) => run.workload?.type === type,
  })));
  return [
    {title: 'Workload', fields: [field('workload.type', 'Type', 'select', undefined, {options: Object.keys(byType)}), ...parameters]},
    {
      title: 'Run options',
      folded: true,
      fields: [
        field('mode', 'Mode', 'select', 'deterministic', {options: ['threads']}),
        field('seed', 'Seed', 'number', 1),
        field('mutators', 'Mutators', 'number', 1),
        field('markers', 'Markers', 'number', 1),
        field('timeLimitSeconds', 'Time limit', 'number', 600, {hint: 'In seconds'}),
        field('verify', 'Verify each collection', 'checkbox'),
        field('keepRoots', 'Keep earlier roots', 'checkbox', undefined, {when: hasRoots}),
      ],
    },
  ];
}
