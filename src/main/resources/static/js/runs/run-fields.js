// A run's workload and options, as form fields.

import {describedField} from '../widgets/described-field.js';
import {field} from '../widgets/field.js';

/** `inputs` are the uploaded files. Only a named heap has roots to keep. */
export function runGroups({workloads}, inputs, hasRoots) {
  const parameters = workloads.flatMap(({name, fields}) => fields.map((described) => ({
    ...describedField(described, inputs),
    path: `workload.${described.name}`,
    when: (run) => run.workload?.type === name,
  })));
  return [
    {title: 'Workload', fields: [field('workload.type', 'Type', 'select', undefined, {options: workloads.map(({name}) => name)}), ...parameters]},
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
