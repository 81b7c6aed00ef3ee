// A run's workload and options, as form fields.

import {isWithin, valueAt} from '../shell/paths.js';
import {describedField, inputField} from '../widgets/described-field.js';
import {field} from '../widgets/field.js';

/** `inputs` are the uploaded files. Only a named heap has roots to keep. */
export function runGroups({workloads}, inputs, hasRoots) {
  const type = field('workload.type', 'Type', 'select', undefined, {
    options: workloads.map(({name}) => name),
    adapt: (run) => ({hint: workloads.find(({name}) => name === run.workload?.type)?.summary}),
  });
  const parameters = workloads.flatMap(({name, fields}) => fields.map((described) => {
    const switches = fields.filter((other) => other.type === 'optional' && other !== described && isWithin(described.name, other.name));
    return {
      ...describedField(described, inputs),
      path: `workload.${described.name}`,
      when: ({workload}) => workload?.type === name && switches.every((other) => valueAt(workload, other.name) !== undefined),
    };
  }));
  return [
    {title: 'Workload', fields: [type, ...parameters]},
    {
      title: 'Run options',
      folded: true,
      fields: [
        field('mode', 'Mode', 'select', 'deterministic (default)', {options: ['deterministic', 'threads']}),
        field('seed', 'Seed', 'number', 1),
        field('mutators', 'Mutators', 'number', 1),
        field('markers', 'Markers', 'number', 1),
        field('timeLimitSeconds', 'Time limit', 'number', 600, {hint: 'In seconds'}),
        inputField('calibration.input', 'Calibration', 'none', inputs, ['gc_log'], 'A GC log by which to predict pauses'),
        field('verify', 'Verify each collection', 'checkbox'),
        field('keepRoots', 'Keep earlier roots', 'checkbox', undefined, {when: hasRoots}),
      ],
    },
  ];
}
