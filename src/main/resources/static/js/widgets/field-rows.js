// A list in a form. Its rows of fields have paths such as `axes.0.setting`.

/** A list as the form's values. */
export const numbered = (name, rows) => rows.length > 0 && {[name]: {...rows}};

/** Each row that is filled in brings up another. `fieldsOf` makes a row's fields. */
export function rowsOf(name, rows, fieldsOf) {
  const isUsed = (values, i) => values[name]?.[i] !== undefined;
  return Array.from({length: rows}, (_, i) => fieldsOf(i).map((spec) => ({
    ...spec,
    path: `${name}.${i}.${spec.path}`,
    when: (values) => i === 0 || isUsed(values, i - 1),
    staysWhenFilled: true,
  }))).flat();
}
